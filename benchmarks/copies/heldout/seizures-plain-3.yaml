homework: seizures
style: dot access, numpy arrays
cells:
  seconds_marked: |
    seconds_marked = marks[["A", "B"]].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = np.mean(marks.A == marks.B)
    agreement_ab
  chance_cohen: |
    a, b = marks.A.mean(), marks.B.mean()
    chance_cohen = a*b + (1 - a)*(1 - b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    n = marks.shape[0]
    sd_assumed = 2*np.sqrt(a*(1 - a)*b*(1 - b)/n)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    z_tenths = z_cohen * np.sqrt(10)
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = "c"
  agreement_backward: |
    agreement_backward = np.mean(marks.A == backward)
    agreement_backward
  z_backward: |
    # a and b don't change when reversed
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    stay_a = marks.A.shift(-1)[marks.A == 1].mean()
    stay_b = marks.B.shift(-1)[marks.B == 1].mean()
    stay_rate = pd.Series({"A": stay_a, "B": stay_b})
    stay_rate
  what_staying_shows: |
    what_staying_shows = "a"
  run_lengths: |
    def run_lengths(x):
        run_id = (x != x.shift()).cumsum()
        return x.groupby(run_id).size().tolist()


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = pd.Series({"A": np.mean(runs_a[1::2]), "B": np.mean(runs_b[1::2])})
    mean_event
  mean_quiet: |
    mean_quiet = pd.Series({"A": np.mean(runs_a[::2]), "B": np.mean(runs_b[::2])})
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        vals = [(first + i) % 2 for i in range(len(lengths))]
        return np.repeat(vals, lengths)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = np.mean([6/10, 8/10, 8/10, 6/10])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        arr = np.array(lengths)
        arr[0::2] = rng.permutation(arr[0::2])
        arr[1::2] = rng.permutation(arr[1::2])
        return arr.tolist()


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        rx, ry = run_lengths(x), run_lengths(y)
        p_os = np.zeros(500)
        for i in range(500):
            sx = rebuild(shuffle_runs(rx), 0)
            sy = rebuild(shuffle_runs(ry), 0)
            p_os[i] = np.mean(sx == sy)
        return p_os


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return shuffle_pairs(x, y).mean()


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = null_agreement.mean()
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = null_agreement.std()
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    kappa_shuffled
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  shuffle_p: |
    def shuffle_p(null, observed):
        return (np.sum(null >= observed) + 1) / (len(null) + 1)


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = "b"
