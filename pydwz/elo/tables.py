"""The two tables of the FIDE Rating Regulations. Scores are whole hundredths."""

from bisect import bisect_left

# Table 8.1.1: the difference dp for a share of 0.50, 0.51, … 1.00.
DIFFERENCES = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65),
    *(72, 80, 87, 95, 102, 110, 117, 125, 133, 141),
    *(149, 158, 166, 175, 184, 193, 202, 211, 220, 230),
    *(240, 251, 262, 273, 284, 296, 309, 322, 336, 351),
    *(366, 383, 401, 422, 444, 470, 501, 538, 589, 677),
    800,
)

# Table 8.1.2: the largest difference that gives 0.50, 0.51, … 0.99. Beyond it 1.00 is expected.
LARGEST_DIFFERENCES = (
    *(3, 10, 17, 25, 32, 39, 46, 53, 61, 68),
    *(76, 83, 91, 98, 106, 113, 121, 129, 137, 145),
    *(153, 162, 170, 179, 188, 197, 206, 215, 225, 235),
    *(245, 256, 267, 278, 290, 302, 315, 328, 344, 357),
    *(374, 391, 411, 432, 456, 484, 517, 559, 619, 735),
)


def expected_score(difference: int) -> int:
    """PD in hundredths for a player who is `difference` points ahead (8.1.2)."""
    above_even = bisect_left(LARGEST_DIFFERENCES, abs(difference))
    return 50 + above_even if difference >= 0 else 50 - above_even


def difference_for(share: int) -> int:
    """dp for a share of the points in hundredths (8.1.1)."""
    return DIFFERENCES[share - 50] if share >= 50 else -DIFFERENCES[50 - share]


def rounded(numerator: int, denominator: int) -> int:
    """The nearest whole number, with halves away from zero (8.3.4)."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size
