@echo off
rem Starts Escarmouche on Windows, in the archive (which has its own Python) or in a checkout.
rem A console reads this file in its own code page, so the French is written without accented words.
setlocal
set "verb="
set "stay="
set "first=%~1"
set "status=1"

rem The window of a double click closes with the program: when the table fails to start, it must stay to be read.
if not defined first goto table
if "%first:~0,1%"=="-" goto table
if "%first%"=="serve" goto table
rem A file that is dropped on this one opens at the table.
if "%~x1"=="" goto find
if not exist "%first%" goto find
set "verb=serve"
:table
set "stay=yes"

:find
if exist "%~dp0python\python.exe" goto archive
if exist "%~dp0scripts\environment.py" goto checkout
echo Escarmouche ne peut pas se lancer depuis l'archive ZIP, ni sans le reste de son dossier.>&2
echo Faites un clic droit sur l'archive, choisissez "Extraire tout", puis ouvrez Escarmouche.cmd dans le nouveau dossier.>&2
echo.>&2
echo Escarmouche cannot start from inside the ZIP archive, or without the rest of its folder.>&2
echo Right-click the archive, choose "Extract All", then open Escarmouche.cmd in the new folder.>&2
goto end

:archive
"%~dp0python\python.exe" -m escarmouche %verb% %*
set "status=%errorlevel%"
goto end

:checkout
set "python=py.exe -3"
%python% "%~dp0scripts\environment.py" >nul 2>nul
if "%errorlevel%"=="0" goto run
set "python=python.exe"
%python% "%~dp0scripts\environment.py" >nul 2>nul
if "%errorlevel%"=="0" goto run
echo Escarmouche a besoin de Python, en version 3.11 au moins.>&2
echo Installez-le depuis https://www.python.org/downloads/ puis relancez ce fichier.>&2
echo.>&2
echo Escarmouche needs Python 3.11 or later.>&2
echo Install it from https://www.python.org/downloads/ then open this file again.>&2
goto end

:run
%python% "%~dp0run" %verb% %*
set "status=%errorlevel%"

:end
if defined stay if not "%status%"=="0" pause >&2
exit /b %status%
