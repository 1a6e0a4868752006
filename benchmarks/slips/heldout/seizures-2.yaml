homework: seizures
style: NumPy arrays and vector arithmetic
cells:
  seconds_marked: |
    M = marks[readers].to_numpy()
    seconds_marked = M.sum(axis=0)
    seconds_marked
  agreement_ab: |
    agreement_ab = np.mean(M[:, 0] == M[:, 1])
    agreement_ab
  chance_cohen: |
    a, b = M.mean(axis=0)
    chance_cohen = a * b + (1 - a) * (1 - b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    n = M.shape[0]
    sd_assumed = 2 * np.sqrt(a * (1 - a) * b * (1 - b) / n)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    z_tenths = z_cohen * np.sqrt(10)
    z_tenths
  agreement_backward: |
    agreement_backward = np.mean(M[:, 0] == backward.to_numpy())
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    stay_rate = (M[:-1] * M[1:]).sum(axis=0) / M[:-1].sum(axis=0)
    stay_rate
  run_lengths: |
    def run_lengths(x):
        v = np.asarray(x)
        starts = np.flatnonzero(v[1:] != v[:-1]) + 1
        edges = np.concatenate([[0], starts, [len(v)]])
        return np.diff(edges).tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = np.array([np.mean(r[1::2]) for r in (runs_a, runs_b)])
    mean_event
  mean_quiet: |
    mean_quiet = np.array([np.mean(r[0::2]) for r in (runs_a, runs_b)])
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        values = (np.arange(len(lengths)) + first) % 2
        return np.repeat(values, np.asarray(lengths))


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_x = [rebuild([2, 1, 2, 3, 2], 0), rebuild([2, 3, 2, 1, 2], 0)]
    tiny_y = [rebuild([2, 4, 4], 0), rebuild([4, 4, 2], 0)]
    tiny_chance = np.mean([np.mean(u == v) for u in tiny_x for v in tiny_y])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        out = np.array(lengths)
        out[0::2] = rng.permutation(out[0::2])
        out[1::2] = rng.permutation(out[1::2])
        return out.tolist()


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        lx, ly = run_lengths(x), run_lengths(y)
        out = np.zeros(500)
        for i in range(500):
            out[i] = np.mean(rebuild(shuffle_runs(lx), 0) == rebuild(shuffle_runs(ly), 0))
        return out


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
        null = np.asarray(null)
        return (1 + np.sum(null >= observed)) / (1 + null.size)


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
  kind: other-formula-or-idea
  cause: Counted only the seconds in which both readers marked a seizure.
  edits:
  - cell: agreement_ab
    old: M[:, 0] == M[:, 1]
    new: M[:, 0] & M[:, 1]
- answer: sd_assumed
  kind: n-k-or-off-by-one
  cause: Used M.size, the number of marks of both readers, as n.
  edits:
  - cell: sd_assumed
    old: M.shape[0]
    new: M.size
- answer: z_cohen
  kind: typing-rounding-or-percentage
  cause: Rounded the standard deviation to three decimals before dividing.
  edits:
  - cell: z_cohen
    old: / sd_assumed
    new: / round(sd_assumed, 3)
- answer: z_tenths
  kind: other-formula-or-idea
  cause: Multiplied z by 10 instead of by its square root.
  edits:
  - cell: z_tenths
    old: np.sqrt(10)
    new: '10'
- answer: agreement_backward
  kind: wrong-column-key-or-index
  cause: Compared column 1, which is B, with the backward tape.
  edits:
  - cell: agreement_backward
    old: M[:, 0]
    new: M[:, 1]
- answer: run_lengths
  kind: n-k-or-off-by-one
  cause: Did not add 1 to the change positions, so the first run is one short and the last one long.
  edits:
  - cell: run_lengths
    old: ' + 1'
    new: ''
- answer: mean_event
  kind: wrong-column-key-or-index
  cause: Took the even places, which are the quiet runs, for the events.
  edits:
  - cell: mean_event
    old: r[1::2]
    new: r[::2]
- answer: rebuild
  kind: brackets-or-operator
  cause: Left out the brackets, so % 2 applies only to `first`.
  edits:
  - cell: rebuild
    old: (np.arange(len(lengths)) + first) % 2
    new: np.arange(len(lengths)) + first % 2
- answer: chance_of
  kind: wrong-column-key-or-index
  cause: Shuffled x's runs on both sides of the comparison.
  edits:
  - cell: shuffle_pairs
    old: shuffle_runs(ly)
    new: shuffle_runs(lx)
- answer: kappa_shuffled
  kind: stale-or-wrong-variable
  cause: Changed the numerator but left Cohen's chance in the denominator.
  edits:
  - cell: kappa_shuffled
    old: (1 - chance_shuffled)
    new: (1 - chance_cohen)
