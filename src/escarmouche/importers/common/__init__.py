"""What every importer uses: the fighter being put together, and figures and names as people write them."""
