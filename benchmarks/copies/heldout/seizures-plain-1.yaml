homework: seizures
style: short pandas, follows the prompts, no comments
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = (marks["A"] == marks["B"]).mean()
    agreement_ab
  chance_cohen: |
    a = marks["A"].mean()
    b = marks["B"].mean()
    chance_cohen = a * b + (1 - a) * (1 - b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    n = len(marks)
    sd_assumed = 2 * np.sqrt(a * (1 - a) * b * (1 - b) / n)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    sd_tenths = 2 * np.sqrt(a * (1 - a) * b * (1 - b) / (10 * n))
    z_tenths = (agreement_ab - chance_cohen) / sd_tenths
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
    stay_rate = {r: marks[r].shift(-1)[marks[r] == 1].mean() for r in readers}
    stay_rate
  what_staying_shows: |
    what_staying_shows = "a"
  run_lengths: |
    def run_lengths(x):
        lengths = []
        count = 1
        for i in range(1, len(x)):
            if x[i] == x[i - 1]:
                count += 1
            else:
                lengths.append(count)
                count = 1
        lengths.append(count)
        return lengths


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
        result = []
        mark = first
        for length in lengths:
            result.extend([mark] * length)
            mark = 1 - mark
        return np.array(result)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = (0.6 + 0.8 + 0.8 + 0.6) / 4
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        shuffled = list(lengths)
        shuffled[::2] = rng.permutation(lengths[::2])
        shuffled[1::2] = rng.permutation(lengths[1::2])
        return shuffled


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        runs_x = run_lengths(x)
        runs_y = run_lengths(y)
        results = []
        for _ in range(500):
            new_x = rebuild(shuffle_runs(runs_x), 0)
            new_y = rebuild(shuffle_runs(runs_y), 0)
            results.append((new_x == new_y).mean())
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
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  shuffle_p: |
    def shuffle_p(null, observed):
        return (1 + (null >= observed).sum()) / (1 + len(null))


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = "b"
