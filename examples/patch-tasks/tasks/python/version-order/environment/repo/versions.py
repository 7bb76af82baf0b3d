def newest(versions):
    """Picks the highest of some dotted version numbers."""
    return max(versions, key=parts)


def parts(version):
    return version.split(".")
