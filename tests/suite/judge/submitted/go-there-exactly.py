MISTAKE = "none"


class GoThereExactly:
    def walk(self, r1, c1, r2, c2, s):
        spare = s - abs(r1 - r2) - abs(c1 - c2)
        print("spare", spare)
        if (
            (spare < 0 and MISTAKE != "ignores-distance")
            or (spare % 2 and MISTAKE != "ignores-parity")
            or (spare == s > 0 and MISTAKE == "no-round-trip")
            or (s == 0 and MISTAKE == "zero-is-impossible")
        ):
            return "IMPOSSIBLE"
        direct = "D" * (r2 - r1) + "U" * (r1 - r2) + "R" * (c2 - c1) + "L" * (c1 - c2)
        if MISTAKE == "bounces-on-the-goal":
            return direct + "UD" * (spare // 2)
        away, back = "LR" if c2 > c1 else "RL"
        answer = away * (spare // 2) + back * (spare // 2) + direct
        return answer[:999] if MISTAKE == "short-buffer" else answer


if __name__ == "__main__":
    raise SystemExit(GoThereExactly().walk(4, 7, 4, 7, 12))
