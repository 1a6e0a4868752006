homework: seizures
style: A tidy student who writes a helper function for each formula and reuses it.
cells:
  seconds_marked: |
    def per_reader(statistic):
        return pd.Series({reader: statistic(marks[reader]) for reader in readers})


    seconds_marked = per_reader(np.sum)
    seconds_marked
  agreement_ab: |
    def agreement(x, y):
        return np.mean(np.asarray(x) == np.asarray(y))


    agreement_ab = agreement(marks["A"], marks["B"])
    agreement_ab
  chance_cohen: |
    def blind_chance(x, y):
        a, b = x.mean(), y.mean()
        return a * b + (1 - a) * (1 - b)


    chance_cohen = blind_chance(marks["A"], marks["B"])
    chance_cohen
  kappa_cohen: |
    def kappa(p_o, p_e):
        return (p_o - p_e) / (1 - p_e)


    kappa_cohen = kappa(agreement_ab, chance_cohen)
    kappa_cohen
  sd_assumed: |
    def blind_sd(x, y):
        a, b = x.mean(), y.mean()
        return 2 * np.sqrt(a * (1 - a) * b * (1 - b) / len(x))


    sd_assumed = blind_sd(marks["A"], marks["B"])
    sd_assumed
  z_cohen: |
    def ordinary_z(x, y):
        return (agreement(x, y) - blind_chance(x, y)) / blind_sd(x, y)


    z_cohen = ordinary_z(marks["A"], marks["B"])
    z_cohen
  z_tenths: |
    tenths = marks.loc[marks.index.repeat(10)].reset_index(drop=True)
    z_tenths = ordinary_z(tenths["A"], tenths["B"])
    z_tenths
  agreement_backward: |
    agreement_backward = agreement(marks["A"], backward)
    agreement_backward
  z_backward: |
    z_backward = ordinary_z(marks["A"], backward)
    z_backward
  stay_rate: |
    def stay(column):
        now = column == 1
        following = column.shift(-1) == 1
        return (now & following).sum() / now.sum()


    stay_rate = per_reader(stay)
    stay_rate
  run_lengths: |
    def run_lengths(x):
        run_id = (x != x.shift()).cumsum()
        return x.groupby(run_id).size().tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    def mean_run(runs, mark):
        """Both records begin quiet, so runs of `mark` start at place `mark`."""
        chosen = runs[mark::2]
        return sum(chosen) / len(chosen)


    mean_event = {"A": mean_run(runs_a, 1), "B": mean_run(runs_b, 1)}
    mean_event
  mean_quiet: |
    mean_quiet = {"A": mean_run(runs_a, 0), "B": mean_run(runs_b, 0)}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        record = []
        mark = first
        for length in lengths:
            record.extend([mark] * int(length))
            mark = 1 - mark
        return np.array(record)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    def digits(text):
        return [int(character) for character in text]


    x_orders = ["0010011100", "0011100100"]
    y_orders = ["0011110000", "0000111100"]
    tiny_chance = np.mean([agreement(digits(x), digits(y)) for x in x_orders for y in y_orders])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        shuffled = list(lengths)
        shuffled[0::2] = rng.permutation(lengths[0::2]).tolist()
        shuffled[1::2] = rng.permutation(lengths[1::2]).tolist()
        return shuffled


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffled_record(runs):
        return rebuild(shuffle_runs(runs), 0)


    def shuffle_pairs(x, y):
        x_runs, y_runs = run_lengths(x), run_lengths(y)
        return [agreement(shuffled_record(x_runs), shuffled_record(y_runs)) for _ in range(500)]


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return np.mean(shuffle_pairs(x, y))


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = np.mean(null_agreement)
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = np.std(null_agreement, ddof=1)
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = kappa(agreement_ab, chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        at_least = (null >= observed).sum()
        return (1 + at_least) / (1 + len(null))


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
- answer: kappa_cohen
  kind: brackets-or-operator
  cause: Left out the brackets round the denominator.
  edits:
  - cell: kappa_cohen
    old: / (1 - p_e)
    new: / 1 - p_e
- answer: sd_assumed
  kind: typing-rounding-or-percentage
  cause: Left the factor 2 out when typing the formula.
  edits:
  - cell: sd_assumed
    old: 2 * np.sqrt
    new: np.sqrt
- answer: z_cohen
  kind: other-formula-or-idea
  cause: Divided kappa, rather than p_o - p_e, by s.
  edits:
  - cell: z_cohen
    old: (agreement(x, y) - blind_chance(x, y))
    new: kappa(agreement(x, y), blind_chance(x, y))
- answer: stay_rate
  kind: changed-table
  cause: Overwrote marks with the tenths table after the backward tape and never went back to whole seconds.
  edits:
  - cell: z_backward
    old: "backward)\nz_backward"
    new: "backward)\nmarks = tenths  # carry on with the upgraded table\nz_backward"
- answer: z_backward
  kind: wrong-column-key-or-index
  cause: Passed column B instead of A as the partner of the backward tape.
  edits:
  - cell: z_backward
    old: marks["A"]
    new: marks["B"]
- answer: stay_rate
  kind: other-formula-or-idea
  cause: Divided by all the seconds instead of by the seconds marked 1.
  edits:
  - cell: stay_rate
    old: now.sum()
    new: len(now)
- answer: run_lengths
  kind: edge-case
  cause: Filled the first shifted value with 0 and counted run ids with bincount, so a record that begins with 1 gets an extra run of length 0.
  edits:
  - cell: run_lengths
    old: x.shift()
    new: x.shift(fill_value=0)
  - cell: run_lengths
    old: x.groupby(run_id).size()
    new: np.bincount(run_id)
- answer: mean_event
  kind: two-slips
  cause: Divided by the number of all runs instead of the number of events, and also used A's runs for B.
  edits:
  - cell: mean_event
    old: len(chosen)
    new: len(runs)
  - cell: mean_event
    old: mean_run(runs_b, 1)
    new: mean_run(runs_a, 1)
- answer: mean_quiet
  kind: typing-rounding-or-percentage
  cause: Rounded both means to whole seconds.
  edits:
  - cell: mean_quiet
    old: mean_run(runs_a, 0)
    new: round(mean_run(runs_a, 0))
  - cell: mean_quiet
    old: mean_run(runs_b, 0)
    new: round(mean_run(runs_b, 0))
- answer: sd_shuffled
  kind: other-formula-or-idea
  cause: Gave the variance instead of the standard deviation.
  edits:
  - cell: sd_shuffled
    old: np.std
    new: np.var
- answer: kappa_shuffled
  kind: stale-or-wrong-variable
  cause: Used agreement_backward in place of the real agreement of A and B.
  edits:
  - cell: kappa_shuffled
    old: agreement_ab
    new: agreement_backward
- answer: shuffle_p
  kind: brackets-or-operator
  cause: Left out the brackets round the numerator, so 1 is added to the whole fraction.
  edits:
  - cell: shuffle_p
    old: (1 + at_least)
    new: 1 + at_least
