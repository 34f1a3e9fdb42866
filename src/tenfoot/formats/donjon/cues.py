"""Reads the smells, sounds and glows among a place's features. Each is given the words of one clause."""

import re

_SMELL = re.compile(r"(?i)(an? \w+ odou?r|the scent of [\w ]+?) fills the (?:room|corridor|([\w -]+?) of the room)")
_NOISES = "chanting|knocking|laughter|moaning|noise|screaming|sound|weeping|whispering"
# What is "faintly heard" is left out, since a room's sound carries to the rooms around it.
_SOUND = re.compile(rf"(?i)(?:the sound of ([\w ]+?)|([\w ]*\b(?:{_NOISES}))) (?:fills the|can be heard)\b")
_GLOWS = (
    (re.compile(r"(?i)burning torches\b"), "torchlight"),
    (re.compile(r"(?i)lit candles\b"), "candlelight"),
    (re.compile(r"(?i)[\w ]*\bengraved with glowing\b"), "a glow on the walls"),
)


def smell_in(clause: str) -> str:
    if not (smell := _SMELL.fullmatch(clause)):
        return ""
    return (f"{smell[1]} in the {smell[2]}" if smell[2] else smell[1]).lower()


def sound_in(clause: str) -> str:
    sound = _SOUND.match(clause)
    return (sound[1] or sound[2]).lower() if sound else ""


def glow_in(clause: str) -> str:
    return next((glow for source, glow in _GLOWS if source.match(clause)), "")
