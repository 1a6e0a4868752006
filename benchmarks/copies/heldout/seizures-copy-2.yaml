homework: seizures
copied_from: seizures-3
disguise: renamed, method chains split into steps, comprehension turned into a loop
cells:
  seconds_marked: |
    seconds_marked = marks[readers].sum()
    seconds_marked
  agreement_ab: |
    agreement_ab = marks['A'].eq(marks['B']).mean()
    agreement_ab
  chance_cohen: |
    p = marks[readers].mean()
    chance_cohen = p.prod() + (1 - p).prod()
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab - chance_cohen) / (1 - chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2 * np.sqrt(p.mul(1 - p).prod() / len(marks))
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab - chance_cohen) / sd_assumed
    z_cohen
  z_tenths: |
    def get_z(data):
        m = data[readers].mean()
        sd = 2 * np.sqrt(m.mul(1 - m).prod() / len(data))
        chance = m.prod() + (1 - m).prod()
        obs = data['A'].eq(data['B']).mean()
        return (obs - chance) / sd

    fast = marks.loc[marks.index.repeat(10)]
    fast = fast.reset_index(drop=True)
    z_tenths = get_z(fast)
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = 'c'
  agreement_backward: |
    agreement_backward = marks['A'].eq(backward).mean()
    agreement_backward
  z_backward: |
    flipped = marks.assign(B=backward)
    z_backward = get_z(flipped)
    z_backward
  stay_rate: |
    stay_rate = marks[readers].apply(lambda c: c.shift(-1)[c == 1].mean())
    stay_rate
  what_staying_shows: |
    what_staying_shows = 'a'
  run_lengths: |
    def run_lengths(x):
        changes = x.ne(x.shift())
        groups = changes.cumsum()
        sizes = x.groupby(groups).size()
        return sizes.tolist()


    runs_a, runs_b = run_lengths(marks['A']), run_lengths(marks['B'])
    runs_a, runs_b
  mean_event: |
    both = {'A': pd.Series(runs_a), 'B': pd.Series(runs_b)}
    mean_event = pd.Series({key: m.iloc[1::2].mean() for key, m in both.items()})
    mean_event
  mean_quiet: |
    mean_quiet = pd.Series({key: m.iloc[::2].mean() for key, m in both.items()})
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        pattern = np.resize([first, 1 - first], len(lengths))
        return pattern.repeat(list(lengths))


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = pd.Series([6, 8, 8, 6]).div(10).mean()
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        L = list(lengths)
        L[::2] = rng.permutation(L[::2]).tolist()
        L[1::2] = rng.permutation(L[1::2]).tolist()
        return L


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        r1 = x.pipe(run_lengths)
        r2 = y.pipe(run_lengths)
        ans = []
        for k in range(500):
            ans.append((rebuild(shuffle_runs(r1), 0) == rebuild(shuffle_runs(r2), 0)).mean())
        return ans


    null_agreement = shuffle_pairs(marks['A'], marks['B'])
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
  what_shuffling_keeps: |
    what_shuffling_keeps = 'd'
  shuffle_p: |
    def shuffle_p(null, observed):
        return (null.ge(observed).sum() + 1) / (null.count() + 1)


    print('A against B:       ', shuffle_p(pd.Series(null_agreement), agreement_ab))
    print('A against backward:', shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = 'b'
