"""Numbers that are not printed in plain digits."""

import unicodedata

ROMAN = "(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXL])"
CIRCLED = "[①-⑳⓵-⓾❶-➓⓫-⓴㉑-㉟㊱-㊿]"
CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50}


def roman_value(numeral: str) -> int:
    values = [_ROMAN_DIGITS.get(letter, 1) for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def circled_value(sign: str) -> int:
    return int(unicodedata.numeric(sign))
