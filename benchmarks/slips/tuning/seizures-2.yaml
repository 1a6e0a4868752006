homework: seizures
style: An R user new to Python, who recreates rle, rep and replicate with NumPy.
cells:
  seconds_marked: |
    seconds_marked = marks.iloc[:, 1:3].sum(axis=0)  # colSums
    seconds_marked
  agreement_ab: |
    tab = pd.crosstab(marks.A, marks.B).to_numpy()
    n = marks.shape[0]
    agreement_ab = np.sum(np.diag(tab)) / n
    agreement_ab
  chance_cohen: |
    pA = np.sum(tab[1, :]) / n
    pB = np.sum(tab[:, 1]) / n
    chance_cohen = pA * pB + (1 - pA) * (1 - pB)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    v = pA * (1 - pA) * pB * (1 - pB)
    sd_assumed = 2 * (v / n)**(1/2)
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    A10 = np.repeat(marks.A.to_numpy(), 10)  # rep(each = 10)
    B10 = np.repeat(marks.B.to_numpy(), 10)
    s10 = 2 * np.sqrt(v / len(A10))
    z_tenths = (np.mean(A10 == B10) - chance_cohen) / s10
    z_tenths
  agreement_backward: |
    agreement_backward = np.mean(marks.A == backward)
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward - chance_cohen) / sd_assumed
    z_backward
  stay_rate: |
    lead = marks[readers].shift(-1)  # dplyr::lead
    stay_rate = [np.mean(lead.A[marks.A == 1]), np.mean(lead.B[marks.B == 1])]
    stay_rate
  run_lengths: |
    def run_lengths(x):
        # rle(x)$lengths
        ends = np.where(np.diff(x) != 0)[0] + 1
        cuts = np.concatenate([[0], ends, [len(x)]])
        return(np.diff(cuts).tolist())


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = [np.mean(runs_a[1::2]), np.mean(runs_b[1::2])]
    mean_event
  mean_quiet: |
    mean_quiet = [np.mean(runs_a[::2]), np.mean(runs_b[::2])]
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        vals = (np.arange(0, len(lengths)) + first) % 2
        return(np.repeat(vals, lengths))


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    xs = [rebuild([2, 1, 2, 3, 2], 0), rebuild([2, 3, 2, 1, 2], 0)]
    ys = [rebuild([2, 4, 4], 0), rebuild([4, 4, 2], 0)]
    tiny_chance = np.mean([np.mean(xs[i] == ys[j]) for i in range(2) for j in range(2)])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        out = np.array(lengths)
        out[0::2] = rng.choice(out[0::2], size=len(out[0::2]), replace=False)  # sample()
        out[1::2] = rng.choice(out[1::2], size=len(out[1::2]), replace=False)
        return(out.tolist())


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        rx = run_lengths(x)
        ry = run_lengths(y)
        res = np.zeros(500)
        for i in range(0, 500):
            res[i] = np.mean(rebuild(shuffle_runs(rx), 0) == rebuild(shuffle_runs(ry), 0))
        return(res)


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return(np.mean(shuffle_pairs(x, y)))


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    chance_shuffled = np.mean(null_agreement)
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = np.std(null_agreement, ddof=1)
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab - chance_shuffled) / (1 - chance_shuffled)
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        return((1 + np.sum(null >= observed)) / (1 + len(null)))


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
  kind: wrong-column-key-or-index
  cause: Used tab[1, 1] for the top left cell as in R and tab[-1, -1] for the other, so counted the shared 1s twice.
  edits:
  - cell: agreement_ab
    old: np.sum(np.diag(tab))
    new: (tab[1, 1] + tab[-1, -1])
- answer: chance_cohen
  kind: wrong-column-key-or-index
  cause: Summed row 1 of the table for B as well, so used A's rate twice.
  edits:
  - cell: chance_cohen
    old: tab[:, 1]
    new: tab[1, :]
- answer: kappa_cohen
  kind: typing-rounding-or-percentage
  cause: Rounded kappa to one decimal.
  edits:
  - cell: kappa_cohen
    old: (agreement_ab - chance_cohen) / (1 - chance_cohen)
    new: round((agreement_ab - chance_cohen) / (1 - chance_cohen), 1)
- answer: sd_assumed
  kind: brackets-or-operator
  cause: Wrote **1/2 without brackets, which halves instead of taking the square root.
  edits:
  - cell: sd_assumed
    old: '**(1/2)'
    new: '**1/2'
- answer: z_tenths
  kind: n-k-or-off-by-one
  cause: Used the old n instead of the number of rows in the new table.
  edits:
  - cell: z_tenths
    old: len(A10)
    new: n
- answer: agreement_backward
  kind: wrong-column-key-or-index
  cause: Compared B, rather than A, with the backward tape.
  edits:
  - cell: agreement_backward
    old: marks.A
    new: marks.B
- answer: run_lengths
  kind: n-k-or-off-by-one
  cause: Forgot to add 1 to the change positions, so the first run is one short and the last one long.
  edits:
  - cell: run_lengths
    old: '[0] + 1'
    new: '[0]'
- answer: mean_event
  kind: wrong-column-key-or-index
  cause: Counted from 1 as in R and started both slices at 2, which picks the later quiet runs.
  edits:
  - cell: mean_event
    old: runs_a[1::2]
    new: runs_a[2::2]
  - cell: mean_event
    old: runs_b[1::2]
    new: runs_b[2::2]
- answer: rebuild
  kind: n-k-or-off-by-one
  cause: Numbered the runs from 1 as in R, so every mark is flipped.
  edits:
  - cell: rebuild
    old: np.arange(0, len(lengths))
    new: np.arange(1, len(lengths) + 1)
- answer: shuffle_pairs
  kind: stale-or-wrong-variable
  cause: Shuffled x's runs for both records.
  edits:
  - cell: shuffle_pairs
    old: shuffle_runs(ry)
    new: shuffle_runs(rx)
- answer: sd_shuffled
  kind: other-formula-or-idea
  cause: Gave the standard error of the mean instead of the standard deviation.
  edits:
  - cell: sd_shuffled
    old: ddof=1)
    new: ddof=1) / np.sqrt(len(null_agreement))
- answer: shuffle_p
  kind: other-formula-or-idea
  cause: Gave the plain share of shuffles, leaving the real pair out of the count and the total.
  edits:
  - cell: shuffle_p
    old: (1 + np.sum(null >= observed)) / (1 + len(null))
    new: np.sum(null >= observed) / len(null)
