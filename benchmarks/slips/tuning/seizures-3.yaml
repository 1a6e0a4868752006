homework: seizures
style: A terse programmer who uses itertools, slices and one-liners.
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = (marks.A == marks.B).mean()
    agreement_ab
  chance_cohen: |
    a, b = marks[readers].mean()
    chance_cohen = a*b + (1-a)*(1-b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab-chance_cohen)/(1-chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2*(a*(1-a)*b*(1-b)/len(marks))**.5
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab-chance_cohen)/sd_assumed
    z_cohen
  z_tenths: |
    z_tenths = z_cohen*10**.5
    z_tenths
  agreement_backward: |
    agreement_backward = (marks.A == backward).mean()
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward-chance_cohen)/sd_assumed
    z_backward
  stay_rate: |
    stay_rate = {r: marks[r].shift(-1)[marks[r] == 1].mean() for r in readers}
    stay_rate
  run_lengths: |
    from itertools import groupby


    def run_lengths(x):
        return [len(list(g)) for _, g in groupby(x)]


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = [np.mean(r[1::2]) for r in (runs_a, runs_b)]
    mean_event
  mean_quiet: |
    mean_quiet = [np.mean(r[::2]) for r in (runs_a, runs_b)]
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        return np.repeat(np.resize([first, 1-first], len(lengths)), lengths)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = (6+8+8+6)/40
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        l = list(lengths)
        for k in (0, 1):
            l[k::2] = rng.permutation(l[k::2]).tolist()
        return l


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        p, q = run_lengths(x), run_lengths(y)
        return np.array([(rebuild(shuffle_runs(p), 0) == rebuild(shuffle_runs(q), 0)).mean() for _ in range(500)])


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
    kappa_shuffled = (agreement_ab-chance_shuffled)/(1-chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        return (1+(null >= observed).sum())/(1+len(null))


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
    new: .mean()*100
- answer: chance_cohen
  kind: brackets-or-operator
  cause: Multiplied the two ways of matching instead of adding them.
  edits:
  - cell: chance_cohen
    old: a*b + (
    new: a*b * (
- answer: sd_assumed
  kind: n-k-or-off-by-one
  cause: Used marks.size, the number of cells, for n instead of the number of rows.
  edits:
  - cell: sd_assumed
    old: len(marks)
    new: marks.size
- answer: z_tenths
  kind: other-formula-or-idea
  cause: Scaled z by 10 instead of by the square root of 10.
  edits:
  - cell: z_tenths
    old: 10**.5
    new: '10'
- answer: agreement_backward
  kind: wrong-column-key-or-index
  cause: Reversed B with [::-1] and used eq, which lines the labels up again, so compared A with B played forward.
  edits:
  - cell: agreement_backward
    old: (marks.A == backward)
    new: marks.A.eq(marks.B[::-1])
- answer: stay_rate
  kind: wrong-column-key-or-index
  cause: Selected the seconds that A marked for both readers.
  edits:
  - cell: stay_rate
    old: marks[r] == 1
    new: marks.A == 1
- answer: mean_event
  kind: wrong-column-key-or-index
  cause: Took the even places, which are the quiet runs.
  edits:
  - cell: mean_event
    old: r[1::2]
    new: r[::2]
- answer: mean_quiet
  kind: n-k-or-off-by-one
  cause: Ended the slice at -1, which drops the last quiet run.
  edits:
  - cell: mean_quiet
    old: r[::2]
    new: r[:-1:2]
- answer: shuffle_runs
  kind: other-formula-or-idea
  cause: Shuffled all the lengths together, so quiet runs and events trade places.
  edits:
  - cell: shuffle_runs
    old: |2
          for k in (0, 1):
              l[k::2] = rng.permutation(l[k::2]).tolist()
    new: |2
          l = rng.permutation(l).tolist()
- answer: chance_of
  kind: stale-or-wrong-variable
  cause: Returned the mean of the notebook's null_agreement instead of shuffling x and y.
  edits:
  - cell: chance_of
    old: shuffle_pairs(x, y).mean()
    new: null_agreement.mean()
- answer: kappa_shuffled
  kind: typing-rounding-or-percentage
  cause: Rounded the agreement and the shuffled chance to one decimal before using them.
  edits:
  - cell: kappa_shuffled
    old: (agreement_ab-chance_shuffled)/(1-chance_shuffled)
    new: (round(agreement_ab, 1)-round(chance_shuffled, 1))/(1-round(chance_shuffled, 1))
- answer: shuffle_p
  kind: two-slips
  cause: Counted only strictly larger shuffles, and also left the 1 out of the total.
  edits:
  - cell: shuffle_p
    old: '>='
    new: '>'
  - cell: shuffle_p
    old: (1+len(null))
    new: len(null)
