homework: seizures
style: pandas method chains with labels
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = marks["A"].eq(marks["B"]).mean()
    agreement_ab
  chance_cohen: |
    rates = marks[readers].mean()
    chance_cohen = rates.prod() + (1 - rates).prod()
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * np.sqrt(rates.mul(1 - rates).prod() / len(marks))
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    def z_of(df):
        r = df[readers].mean()
        pe = r.prod() + (1 - r).prod()
        s = 2 * np.sqrt(r.mul(1 - r).prod() / len(df))
        return (df["A"].eq(df["B"]).mean() - pe) / s


    z_tenths = marks.loc[marks.index.repeat(10)].reset_index(drop=True).pipe(z_of)
    z_tenths
  agreement_backward: |
    agreement_backward = marks["A"].eq(backward).mean()
    agreement_backward
  z_backward: |
    z_backward = marks.assign(B=backward).pipe(z_of)
    z_backward
  stay_rate: |
    stay_rate = marks[readers].apply(lambda col: col.shift(-1)[col == 1].mean())
    stay_rate
  run_lengths: |
    def run_lengths(x):
        return x.groupby(x.ne(x.shift()).cumsum()).size().tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    runs = {"A": pd.Series(runs_a), "B": pd.Series(runs_b)}
    mean_event = pd.Series({who: r.iloc[1::2].mean() for who, r in runs.items()})
    mean_event
  mean_quiet: |
    mean_quiet = pd.Series({who: r.iloc[::2].mean() for who, r in runs.items()})
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        return np.resize([first, 1 - first], len(lengths)).repeat(list(lengths))


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = pd.Series([6, 8, 8, 6]).div(10).mean()
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        new = list(lengths)
        new[::2] = rng.permutation(new[::2]).tolist()
        new[1::2] = rng.permutation(new[1::2]).tolist()
        return new


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        rx, ry = x.pipe(run_lengths), y.pipe(run_lengths)
        return [(rebuild(shuffle_runs(rx), 0) == rebuild(shuffle_runs(ry), 0)).mean() for _ in range(500)]


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return pd.Series(shuffle_pairs(x, y)).mean()


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = pd.Series(null_agreement).mean()
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = pd.Series(null_agreement).std()
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        return (null.ge(observed).sum() + 1) / (null.count() + 1)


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
- answer: agreement_ab
  kind: typing-rounding-or-percentage
  cause: Gave the agreement as a percentage.
  edits:
  - cell: agreement_ab
    old: .mean()
    new: .mean() * 100
- answer: chance_cohen
  kind: brackets-or-operator
  cause: Misplaced a bracket, taking 1 minus the product instead of the product of the complements.
  edits:
  - cell: chance_cohen
    old: (1 - rates).prod()
    new: (1 - rates.prod())
- answer: sd_assumed
  kind: brackets-or-operator
  cause: Closed the square root before dividing by n.
  edits:
  - cell: sd_assumed
    old: .prod() / len(marks))
    new: .prod()) / len(marks)
- answer: z_tenths
  kind: stale-or-wrong-variable
  cause: Used len(marks) inside the helper instead of the length of the table passed in.
  edits:
  - cell: z_tenths
    old: len(df)
    new: len(marks)
- answer: z_backward
  kind: wrong-column-key-or-index
  cause: Put the backward tape in A's column, so B was compared with itself reversed.
  edits:
  - cell: z_backward
    old: assign(B=
    new: assign(A=
- answer: stay_rate
  kind: wrong-column-key-or-index
  cause: Picked out the seconds marked 0 instead of those marked 1.
  edits:
  - cell: stay_rate
    old: col == 1
    new: col == 0
- answer: run_lengths
  kind: other-formula-or-idea
  cause: Used value_counts on the run numbers, which sorts the runs by length instead of by time.
  edits:
  - cell: run_lengths
    old: x.groupby(x.ne(x.shift()).cumsum()).size()
    new: x.ne(x.shift()).cumsum().value_counts()
- answer: tiny_chance
  kind: typing-rounding-or-percentage
  cause: Typed 9 for one of the four counts of matches.
  edits:
  - cell: tiny_chance
    old: '[6, 8, 8, 6]'
    new: '[6, 8, 9, 6]'
- answer: sd_shuffled
  kind: other-formula-or-idea
  cause: Gave the standard error of the mean instead of the standard deviation.
  edits:
  - cell: sd_shuffled
    old: .std()
    new: .sem()
- answer: shuffle_p
  kind: edge-case
  cause: Counted only the shuffles strictly above the observed value, missing ties.
  edits:
  - cell: shuffle_p
    old: null.ge(
    new: null.gt(
- answer: stay_rate
  kind: changed-table
  cause: Overwrote columns A and B of marks with their shifted copies, so each second was compared with itself.
  edits:
  - cell: stay_rate
    old: 'stay_rate = marks[readers].apply(lambda col: col.shift(-1)[col == 1].mean())'
    new: |-
      marks[readers] = marks[readers].shift(-1, fill_value=0)
      stay_rate = marks[readers].apply(lambda col: col[col == 1].mean())
