const MISTAKE = "none";
const times = (text, count) => text.repeat(Math.max(count, 0));

function solution(n, m, x, y, r, c, k) {
    var answer = '';
    if (MISTAKE === "swaps-sides") [n, m] = [m, n];
    const spare = k - Math.abs(x - r) - Math.abs(y - c);
    console.log("spare", spare);
    if (spare < 0 || (spare % 2 && MISTAKE !== "ignores-parity")) return "impossible";
    if (MISTAKE === "bounces-last") {
        return times("d", r - x) + times("l", y - c) + times("r", c - y) + times("u", x - r) + times("du", spare / 2);
    }
    for (let left = k - 1; left >= 0; left--) {
        for (const letter of MISTAKE === "bounces-up-and-down" ? "dlur" : "dlru") {
            const row = x + (letter === "d") - (letter === "u"), col = y + (letter === "r") - (letter === "l");
            const inside = (1 <= row && row <= n && 1 <= col && col <= m) || MISTAKE === "ignores-edges";
            if (inside && Math.abs(row - r) + Math.abs(col - c) <= left) {
                [answer, x, y] = [answer + letter, row, col];
                break;
            }
        }
    }
    return MISTAKE === "short-buffer" ? answer.slice(0, 2048) : answer;
}
