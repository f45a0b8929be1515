"""A Shīdo boss fight in French, from Discord alone, with the slips that people make."""

from tests.discord.playing import answer, example, to_the_end
from tests.discord.server import serving


async def until_the_turn_of(server, person, name):
    while f"À {name} de jouer" not in server.call.content:
        await answer(server, server.pinged[0])
    await person.play()


async def test_a_boss_falls_to_a_preparation_a_cure_and_a_combo():
    async with serving() as server:
        gm, gm.locale = server.gm, "fr"
        await server.begin(example("shido-boss"))
        for person in server.players.values():
            person.locale = "fr"
        aiko, daichi, yuna, sora = map(server.players.get, ("Aiko", "Daichi", "Yuna", "Sora"))

        await aiko.play()
        await aiko.pick("Mise en place")
        await aiko.pick("Pour la prochaine attaque de : Daichi")
        await aiko.click("Mise en place")
        assert aiko.text.startswith("✓ Votre demande est envoyée.")
        await daichi.click("Jouer", on=server.call)
        assert server.pinged == [gm]
        await gm.play()
        await gm.type("Saisir", **{"Bonus du MJ": "4"})
        assert gm.text.count("Bonus du MJ") == 1
        await gm.click("Accepter")
        assert gm.text.startswith("✓ C'est fait.")

        await until_the_turn_of(server, yuna, "Yuna")
        await server.on_the_page({"who": "gm", "do": "damage", "target": "sora", "amount": 12})
        for is_a_slip in (True, False):
            await yuna.play()
            await yuna.pick("Eau vive")
            await yuna.pick(f"Cible : {'Daichi' if is_a_slip else 'Sora'}")
            await yuna.click("Eau vive")
            if is_a_slip:
                await gm.slash("gm undo")

        await until_the_turn_of(server, daichi, "Daichi")
        await daichi.pick("Déclarer un combo")
        await daichi.click("Déclarer un combo")
        await sora.click("Accepter", on=server.call)
        await gm.play()
        await gm.click("Accepter")
        await to_the_end(server)

        story = server.story
        assert "Annulé par le MJ : ceci n'a pas eu lieu**\n- Yuna vient en aide à Daichi." in story
        assert "Sora regagne 12 PV" in story
        assert "mise en place +4, combo +5" in story
        assert "Victoire : Héros" in server.board.content
        assert server.wrong == ""
