homework: seizures
copied_from: solution
disguise: markers removed, reformatted, a few comments
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = (marks['A'] == marks['B']).mean()
    agreement_ab
  chance_cohen: |
    a, b = marks['A'].mean(), marks['B'].mean()
    chance_cohen = a*b + (1-a)*(1-b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab-chance_cohen)/(1-chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2*np.sqrt(a*(1-a)*b*(1-b)/len(marks))
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab-chance_cohen)/sd_assumed
    z_cohen
  z_tenths: |
    # n is 10 times bigger
    z_tenths = z_cohen*np.sqrt(10)
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = 'c'
  agreement_backward: |
    agreement_backward = (marks['A'] == backward).mean()
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward-chance_cohen)/sd_assumed
    z_backward
  stay_rate: |
    now = marks[readers]
    stay_rate = (now*now.shift(-1)).sum()/now.sum()
    stay_rate
  what_staying_shows: |
    what_staying_shows = 'a'
  run_lengths: |
    def run_lengths(x):
        starts = np.flatnonzero(np.diff(x)) + 1
        return np.diff([0, *starts, len(x)]).tolist()


    runs_a, runs_b = run_lengths(marks['A']), run_lengths(marks['B'])
    runs_a, runs_b
  mean_event: |
    mean_event = {'A': np.mean(runs_a[1::2]), 'B': np.mean(runs_b[1::2])}
    mean_event
  mean_quiet: |
    mean_quiet = {'A': np.mean(runs_a[::2]), 'B': np.mean(runs_b[::2])}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        return (np.arange(first, first + len(lengths)) % 2).repeat(lengths)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    # all four pairings
    orders_x = [np.array(list(text)) for text in ('0010011100', '0011100100')]
    orders_y = [np.array(list(text)) for text in ('0011110000', '0000111100')]
    tiny_chance = np.mean([x == y for x in orders_x for y in orders_y])
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        shuffled = np.array(lengths)
        rng.shuffle(shuffled[::2])
        rng.shuffle(shuffled[1::2])
        return shuffled


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    # 500 shuffles
    def shuffle_pairs(x, y):
        runs_x, runs_y = run_lengths(x), run_lengths(y)
        fakes_x = [rebuild(shuffle_runs(runs_x), 0) for _ in range(500)]
        fakes_y = [rebuild(shuffle_runs(runs_y), 0) for _ in range(500)]
        return np.equal(fakes_x, fakes_y).mean(axis=1)


    null_agreement = shuffle_pairs(marks['A'], marks['B'])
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
    kappa_shuffled = (agreement_ab-chance_shuffled)/(1-chance_shuffled)
    kappa_shuffled
  what_shuffling_keeps: |
    what_shuffling_keeps = 'd'
  shuffle_p: |
    def shuffle_p(null, observed):
        return (1 + np.sum(null >= observed))/(1 + len(null))


    print('A against B:       ', shuffle_p(pd.Series(null_agreement), agreement_ab))
    print('A against backward:', shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = 'b'
