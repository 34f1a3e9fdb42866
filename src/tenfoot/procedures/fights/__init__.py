"""The small built-in fights: order of action, attack, harm, morale and leaving."""
