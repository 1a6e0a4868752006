homework: seizures
style: A beginner who uses plain loops and pastes the lines for A to make those for B.
cells:
  seconds_marked: |
    seconds_a = marks["A"].sum()
    seconds_b = marks["B"].sum()
    seconds_marked = {"A": seconds_a, "B": seconds_b}
    seconds_marked
  agreement_ab: |
    n = len(marks)
    both_1 = ((marks["A"] == 1) & (marks["B"] == 1)).sum()
    both_0 = ((marks["A"] == 0) & (marks["B"] == 0)).sum()
    agreement_ab = (both_1 + both_0) / n
    agreement_ab
  chance_cohen: |
    a = seconds_a / n
    b = seconds_b / n
    chance_cohen = a * b + (1 - a) * (1 - b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * np.sqrt(a * (1 - a) * b * (1 - b) / n)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    n2 = n * 10
    sd2 = 2 * np.sqrt(a * (1 - a) * b * (1 - b) / n2)
    z_tenths = (agreement_ab - chance_cohen) / sd2
    z_tenths
  agreement_backward: |
    back_1 = ((marks["A"] == 1) & (backward == 1)).sum()
    back_0 = ((marks["A"] == 0) & (backward == 0)).sum()
    agreement_backward = (back_1 + back_0) / n
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    next_a = marks["A"].shift(-1)
    next_b = marks["B"].shift(-1)
    stay_a = ((marks["A"] == 1) & (next_a == 1)).sum() / seconds_a
    stay_b = ((marks["B"] == 1) & (next_b == 1)).sum() / seconds_b
    stay_rate = {"A": stay_a, "B": stay_b}
    stay_rate
  run_lengths: |
    def run_lengths(x):
        x = list(x)
        result = []
        count = 1
        for i in range(1, len(x)):
            if x[i] == x[i - 1]:
                count = count + 1
            else:
                result.append(count)
                count = 1
        result.append(count)
        return result


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    event_a = np.mean(runs_a[1::2])
    event_b = np.mean(runs_b[1::2])
    mean_event = {"A": event_a, "B": event_b}
    mean_event
  mean_quiet: |
    quiet_a = np.mean(runs_a[0::2])
    quiet_b = np.mean(runs_b[0::2])
    mean_quiet = {"A": quiet_a, "B": quiet_b}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        result = []
        mark = first
        for length in lengths:
            result = result + [mark] * length
            if mark == 0:
                mark = 1
            else:
                mark = 0
        return np.array(result)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    # matches out of 10 in the four pairings
    tiny_chance = (0.6 + 0.8 + 0.8 + 0.6) / 4
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        zeros = rng.permutation(lengths[0::2])
        ones = rng.permutation(lengths[1::2])
        result = []
        for i in range(len(lengths)):
            if i % 2 == 0:
                result.append(int(zeros[i // 2]))
            else:
                result.append(int(ones[i // 2]))
        return result


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        runs_x = run_lengths(x)
        runs_y = run_lengths(y)
        results = []
        for i in range(500):
            new_x = rebuild(shuffle_runs(runs_x), 0)
            new_y = rebuild(shuffle_runs(runs_y), 0)
            results.append((new_x == new_y).sum() / len(x))
        return results


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return np.mean(shuffle_pairs(x, y))


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = np.mean(null_agreement)
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = np.std(null_agreement)
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        count = 0
        for value in null:
            if value >= observed:
                count = count + 1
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
  cause: Pasted A's line for B and left column A in it.
  edits:
  - cell: seconds_marked
    old: marks["B"]
    new: marks["A"]
- answer: agreement_ab
  kind: brackets-or-operator
  cause: Left out the brackets round the two counts, so only the second is divided by n.
  edits:
  - cell: agreement_ab
    old: (both_1 + both_0)
    new: both_1 + both_0
- answer: z_cohen
  kind: typing-rounding-or-percentage
  cause: Rounded s to three decimals before dividing by it.
  edits:
  - cell: z_cohen
    old: / sd_assumed
    new: / round(sd_assumed, 3)
- answer: z_tenths
  kind: stale-or-wrong-variable
  cause: Worked out the new standard deviation but divided by the old one.
  edits:
  - cell: z_tenths
    old: / sd2
    new: / sd_assumed
- answer: agreement_backward
  kind: wrong-column-key-or-index
  cause: Pasted the lines from question 2 and left column B in the count of shared zeros.
  edits:
  - cell: agreement_backward
    old: (backward == 0)
    new: (marks["B"] == 0)
- answer: stay_rate
  kind: wrong-column-key-or-index
  cause: Pasted A's line for B and left A's successor column in it.
  edits:
  - cell: stay_rate
    old: (next_b == 1)
    new: (next_a == 1)
- answer: run_lengths
  kind: n-k-or-off-by-one
  cause: Started the count at 0 although the loop skips the first second, so the first run is one short.
  edits:
  - cell: run_lengths
    old: "count = 1\n    for"
    new: "count = 0\n    for"
- answer: mean_quiet
  kind: wrong-column-key-or-index
  cause: Pasted the event line for B and left its slice starting at 1, so B's quiet mean is the event mean.
  edits:
  - cell: mean_quiet
    old: runs_b[0::2]
    new: runs_b[1::2]
- answer: rebuild
  kind: edge-case
  cause: Always started with mark 0, ignoring first.
  edits:
  - cell: rebuild
    old: mark = first
    new: mark = 0
- answer: tiny_chance
  kind: typing-rounding-or-percentage
  cause: Miscounted one of the four pairings by hand, as 0.7 instead of 0.8.
  edits:
  - cell: tiny_chance
    old: 0.8 + 0.8
    new: 0.8 + 0.7
- answer: kappa_shuffled
  kind: stale-or-wrong-variable
  cause: Pasted the kappa formula and left Cohen's chance in the denominator.
  edits:
  - cell: kappa_shuffled
    old: (1 - chance_shuffled)
    new: (1 - chance_cohen)
- answer: shuffle_p
  kind: brackets-or-operator
  cause: Used > instead of >=, so ties are not counted.
  edits:
  - cell: shuffle_p
    old: '>='
    new: '>'
