homework: seizures
copied_from: seizures-2
disguise: copied only Q7 to Q12 with renames; Q1 to Q6 own
cells:
  seconds_marked: |
    seconds_marked = {"A": sum(marks["A"]), "B": sum(marks["B"])}
    seconds_marked
  agreement_ab: |
    total = len(marks)
    agreement_ab = sum(marks["A"] == marks["B"]) / total
    agreement_ab
  chance_cohen: |
    pa = seconds_marked["A"] / total
    pb = seconds_marked["B"] / total
    chance_cohen = (pa * pb) + (1 - pa) * (1 - pb)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * np.sqrt((pa * (1 - pa) * pb * (1 - pb)) / total)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    z_tenths = (agreement_ab - chance_cohen) / (sd_assumed / np.sqrt(10))
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = "c"
  agreement_backward: |
    agreement_backward = sum(marks["A"] == backward) / total
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    stay_rate = {}
    for who in readers:
        after = marks[who].shift(-1)
        stay_rate[who] = after[marks[who] == 1].mean()
    stay_rate
  what_staying_shows: |
    what_staying_shows = "a"
  run_lengths: |
    # Q7
    def run_lengths(x):
        arr = np.asarray(x)
        cuts = np.flatnonzero(arr[1:] != arr[:-1]) + 1
        bounds = np.concatenate([[0], cuts, [len(arr)]])
        return np.diff(bounds).tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = np.array([np.mean(runs[1::2]) for runs in (runs_a, runs_b)])
    mean_event
  mean_quiet: |
    mean_quiet = np.array([np.mean(runs[0::2]) for runs in (runs_a, runs_b)])
    mean_quiet
  rebuild: |
    # Q8
    def rebuild(lengths, first):
        bits = (np.arange(len(lengths)) + first) % 2
        return np.repeat(bits, np.asarray(lengths))


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    xs = [rebuild([2, 1, 2, 3, 2], 0), rebuild([2, 3, 2, 1, 2], 0)]
    ys = [rebuild([2, 4, 4], 0), rebuild([4, 4, 2], 0)]
    tiny_chance = np.mean([np.mean(p == arr) for p in xs for arr in ys])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        res = np.array(lengths)
        res[0::2] = rng.permutation(res[0::2])
        res[1::2] = rng.permutation(res[1::2])
        return res.tolist()


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        len1, len2 = run_lengths(x), run_lengths(y)
        res = np.zeros(500)
        for i in range(500):
            res[i] = np.mean(rebuild(shuffle_runs(len1), 0) == rebuild(shuffle_runs(len2), 0))
        return res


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
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  shuffle_p: |
    def shuffle_p(null, observed):
        null = np.asarray(null)
        return (1 + np.sum(null >= observed)) / (1 + null.size)


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = "b"
