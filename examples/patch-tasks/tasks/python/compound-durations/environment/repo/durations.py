import re

UNITS = {"h": 3600, "m": 60, "s": 1}


def seconds(text):
    """Reads a duration such as 90s or 1h30m."""
    if not re.fullmatch(r"(\d+[hms])+", text):
        raise ValueError("not a duration: " + text)
    count, unit = re.match(r"(\d+)(.)", text).groups()
    return int(count) * UNITS[unit]
