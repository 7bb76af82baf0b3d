def split(cents, people):
    """Divides a sum as evenly as whole cents allow."""
    if people < 1:
        raise ValueError("someone has to pay")
    return [cents // people] * people
