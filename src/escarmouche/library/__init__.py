"""What a GM keeps between fights: characters, prepared fights and house rules."""
