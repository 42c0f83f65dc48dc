"""The columns of HârnMaster's injury table."""

_BANDS = (17, 13, 9, 5)


def injury_band(impact: int) -> int:
    """The least Impact of the column that `impact` falls in."""
    for least in _BANDS:
        if impact >= least:
            return least
    return 1
