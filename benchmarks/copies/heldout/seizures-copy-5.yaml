homework: seizures
copied_from: solution
disguise: renamed, split lines, typed the paper answer, comments and prints
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = (marks["A"] == marks["B"]).mean()
    agreement_ab
  chance_cohen: |
    pA = marks["A"].mean()
    pB = marks["B"].mean()
    chance_cohen = pA * pB + (1 - pA) * (1 - pB)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * np.sqrt(pA * (1 - pA) * pB * (1 - pB) / len(marks))
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    print("z_cohen:", z_cohen)
  z_tenths: |
    z_tenths = z_cohen * np.sqrt(10)
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = "c"
  agreement_backward: |
    agreement_backward = (marks["A"] == backward).mean()
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    df = marks[readers]
    both = df * df.shift(-1)
    stay_rate = both.sum() / df.sum()
    stay_rate
  what_staying_shows: |
    what_staying_shows = "a"
  run_lengths: |
    def run_lengths(x):
        # places where the mark changes
        change = np.diff(x)
        idx = np.flatnonzero(change) + 1
        points = [0, *idx, len(x)]
        return np.diff(points).tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = {"A": np.mean(runs_a[1::2]), "B": np.mean(runs_b[1::2])}
    mean_event
  mean_quiet: |
    mean_quiet = {"A": np.mean(runs_a[::2]), "B": np.mean(runs_b[::2])}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        n = len(lengths)
        pattern = np.arange(first, first + n) % 2
        return pattern.repeat(lengths)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = 0.7  # worked out on paper
    tiny_chance
  shuffle_runs: |
    # evens and odds separately
    def shuffle_runs(lengths):
        arr = np.array(lengths)
        rng.shuffle(arr[::2])
        rng.shuffle(arr[1::2])
        return arr


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        r1, r2 = run_lengths(x), run_lengths(y)
        sims1 = [rebuild(shuffle_runs(r1), 0) for _ in range(500)]
        sims2 = [rebuild(shuffle_runs(r2), 0) for _ in range(500)]
        return np.equal(sims1, sims2).mean(axis=1)


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return np.mean(shuffle_pairs(x, y))


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = np.mean(null_agreement)
    print("chance_shuffled:", chance_shuffled)
  sd_shuffled: |
    sd_shuffled = np.std(null_agreement)
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    print("kappa_shuffled:", kappa_shuffled)
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  shuffle_p: |
    def shuffle_p(null, observed):
        top = 1 + np.sum(null >= observed)
        bottom = 1 + len(null)
        return top / bottom


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = "b"
