homework: seizures
style: plain loops, lists and dicts
cells:
  seconds_marked: |
    seconds_marked = {}
    for reader in readers:
        seconds_marked[reader] = list(marks[reader]).count(1)
    seconds_marked
  agreement_ab: |
    list_a = list(marks["A"])
    list_b = list(marks["B"])
    n = len(list_a)
    same = 0
    for i in range(n):
        if list_a[i] == list_b[i]:
            same += 1
    agreement_ab = same / n
    agreement_ab
  chance_cohen: |
    a = seconds_marked["A"] / n
    b = seconds_marked["B"] / n
    chance_cohen = a * b + (1 - a) * (1 - b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * (a * (1 - a) * b * (1 - b) / n) ** 0.5
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    sd_tenths = 2 * (a * (1 - a) * b * (1 - b) / (10 * n)) ** 0.5
    z_tenths = (agreement_ab - chance_cohen) / sd_tenths
    z_tenths
  agreement_backward: |
    same_back = 0
    for i in range(n):
        if list_a[i] == backward[i]:
            same_back += 1
    agreement_backward = same_back / n
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    stay_rate = {}
    for reader in readers:
        col = list(marks[reader])
        ones = 0
        stays = 0
        for i in range(len(col) - 1):
            if col[i] == 1:
                ones += 1
                if col[i + 1] == 1:
                    stays += 1
        stay_rate[reader] = stays / ones
    stay_rate
  run_lengths: |
    def run_lengths(x):
        values = list(x)
        lengths = []
        count = 1
        for i in range(1, len(values)):
            if values[i] == values[i - 1]:
                count += 1
            else:
                lengths.append(count)
                count = 1
        lengths.append(count)
        return lengths


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = {"A": sum(runs_a[1::2]) / len(runs_a[1::2]), "B": sum(runs_b[1::2]) / len(runs_b[1::2])}
    mean_event
  mean_quiet: |
    mean_quiet = {"A": sum(runs_a[::2]) / len(runs_a[::2]), "B": sum(runs_b[::2]) / len(runs_b[::2])}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        out = []
        mark = first
        for length in lengths:
            out += [mark] * length
            mark = 1 - mark
        return np.array(out)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    total = 0
    for tx in ["0010011100", "0011100100"]:
        for ty in ["0011110000", "0000111100"]:
            total += sum(u == v for u, v in zip(tx, ty)) / 10
    tiny_chance = total / 4
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        evens = list(rng.permutation(lengths[::2]))
        odds = list(rng.permutation(lengths[1::2]))
        out = []
        for i in range(len(lengths)):
            if i % 2 == 0:
                out.append(int(evens[i // 2]))
            else:
                out.append(int(odds[i // 2]))
        return out


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        rx = run_lengths(x)
        ry = run_lengths(y)
        results = []
        for _ in range(500):
            new_x = rebuild(shuffle_runs(rx), 0)
            new_y = rebuild(shuffle_runs(ry), 0)
            results.append((new_x == new_y).sum() / len(new_x))
        return results


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return sum(shuffle_pairs(x, y)) / 500


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = sum(null_agreement) / len(null_agreement)
    chance_shuffled
  sd_shuffled: |
    squares = 0
    for value in null_agreement:
        squares += (value - chance_shuffled) ** 2
    sd_shuffled = (squares / (len(null_agreement) - 1)) ** 0.5
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        count = 0
        for value in null:
            if value >= observed:
                count += 1
        return (1 + count) / (1 + len(null))


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_the_clock_did: |
    what_the_clock_did = "c"
  what_staying_shows: |
    what_staying_shows = "a"
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  what_to_report: |
    what_to_report = "b"
slips:
- answer: seconds_marked
  kind: wrong-column-key-or-index
  cause: Counted the 0s instead of the 1s.
  edits:
  - cell: seconds_marked
    old: count(1)
    new: count(0)
- answer: chance_cohen
  kind: wrong-column-key-or-index
  cause: Copied the line for a and left A's key in the line for b.
  edits:
  - cell: chance_cohen
    old: seconds_marked["B"]
    new: seconds_marked["A"]
- answer: z_tenths
  kind: brackets-or-operator
  cause: Left the brackets off 10 * n, so it divides by 10 and multiplies by n.
  edits:
  - cell: z_tenths
    old: / (10 * n)
    new: / 10 * n
- answer: agreement_backward
  kind: stale-or-wrong-variable
  cause: Divided the old count `same` instead of same_back.
  edits:
  - cell: agreement_backward
    old: same_back / n
    new: same / n
- answer: stay_rate
  kind: other-formula-or-idea
  cause: Divided the stays by all the seconds instead of by the seconds marked 1.
  edits:
  - cell: stay_rate
    old: stays / ones
    new: stays / len(col)
- answer: run_lengths
  kind: n-k-or-off-by-one
  cause: Started the count at 0 although the loop skips the first second, so the first run is one short.
  edits:
  - cell: run_lengths
    old: |-
      lengths = []
          count = 1
    new: |-
      lengths = []
          count = 0
- answer: mean_quiet
  kind: wrong-column-key-or-index
  cause: Divided B's quiet seconds by the number of B's events, having pasted the wrong slice.
  edits:
  - cell: mean_quiet
    old: len(runs_b[::2])
    new: len(runs_b[1::2])
- answer: rebuild
  kind: edge-case
  cause: Always began with 0, ignoring `first`.
  edits:
  - cell: rebuild
    old: mark = first
    new: mark = 0
- answer: chance_of
  kind: typing-rounding-or-percentage
  cause: Typed 50 rounds for 500 in the loop, while still dividing the sum by 500.
  edits:
  - cell: shuffle_pairs
    old: range(500)
    new: range(50)
- answer: sd_shuffled
  kind: other-formula-or-idea
  cause: Gave the variance, forgetting the square root.
  edits:
  - cell: sd_shuffled
    old: ' ** 0.5'
    new: ''
- answer: shuffle_p
  kind: n-k-or-off-by-one
  cause: Added the real pair to the count but not to the total.
  edits:
  - cell: shuffle_p
    old: (1 + len(null))
    new: len(null)
