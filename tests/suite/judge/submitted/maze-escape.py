MISTAKE = "none"


def solution(n, m, x, y, r, c, k):
    answer = ""
    if MISTAKE == "swaps-sides":
        n, m = m, n
    spare = k - abs(x - r) - abs(y - c)
    print("spare", spare)
    if spare < 0 or (spare % 2 and MISTAKE != "ignores-parity"):
        return "impossible"
    if MISTAKE == "bounces-last":
        return "d" * (r - x) + "l" * (y - c) + "r" * (c - y) + "u" * (x - r) + "du" * (spare // 2)
    for left in reversed(range(k)):
        for letter in "dlur" if MISTAKE == "bounces-up-and-down" else "dlru":
            row = x + (letter == "d") - (letter == "u")
            col = y + (letter == "r") - (letter == "l")
            inside = (1 <= row <= n and 1 <= col <= m) or MISTAKE == "ignores-edges"
            if inside and abs(row - r) + abs(col - c) <= left:
                answer, x, y = answer + letter, row, col
                break
    return answer[:2048] if MISTAKE == "short-buffer" else answer
