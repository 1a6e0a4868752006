homework: seizures
style: beginner, lists and loops, single quotes, some comments
cells:
  seconds_marked: |
    seconds_marked = [marks['A'].sum(), marks['B'].sum()]
    seconds_marked
  agreement_ab: |
    same = marks['A'] == marks['B']
    agreement_ab = same.sum()/len(marks)
    agreement_ab
  chance_cohen: |
    a = seconds_marked[0]/len(marks)
    b = seconds_marked[1]/len(marks)
    chance_cohen = a*b + (1-a)*(1-b)
    chance_cohen
  kappa_cohen: |
    kappa_cohen = (agreement_ab-chance_cohen)/(1-chance_cohen)
    kappa_cohen
  sd_assumed: |
    sd_assumed = 2*((a*(1-a)*b*(1-b))/len(marks))**0.5
    sd_assumed
  z_cohen: |
    z_cohen = (agreement_ab-chance_cohen)/sd_assumed
    z_cohen
  z_tenths: |
    # only n changes
    s10 = 2*((a*(1-a)*b*(1-b))/(len(marks)*10))**0.5
    z_tenths = (agreement_ab-chance_cohen)/s10
    z_tenths
  what_the_clock_did: |
    what_the_clock_did = 'c'
  agreement_backward: |
    agreement_backward = (marks['A'] == backward).sum()/len(marks)
    agreement_backward
  z_backward: |
    z_backward = (agreement_backward-chance_cohen)/sd_assumed
    z_backward
  stay_rate: |
    stay_rate = []
    for reader in readers:
        col = marks[reader]
        nxt = col.shift(-1)
        stay_rate.append(((col==1) & (nxt==1)).sum()/col.sum())
    stay_rate
  what_staying_shows: |
    what_staying_shows = 'a'
  run_lengths: |
    def run_lengths(x):
        runs = []
        current = x[0]
        length = 0
        for value in x:
            if value == current:
                length = length + 1
            else:
                runs.append(length)
                current = value
                length = 1
        runs.append(length) # last run
        return runs


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    mean_event = [np.mean(runs_a[1::2]), np.mean(runs_b[1::2])]
    mean_event
  mean_quiet: |
    mean_quiet = [np.mean(runs_a[0::2]), np.mean(runs_b[0::2])]
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        out = []
        current = first
        for l in lengths:
            out = out + [current]*l
            if current == 0:
                current = 1
            else:
                current = 0
        return np.array(out)


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    tiny_chance = 0.7
    tiny_chance
  shuffle_runs: |
    def shuffle_runs(lengths):
        zeros = rng.permutation(lengths[0::2])
        ones = rng.permutation(lengths[1::2])
        new = []
        for i in range(len(lengths)):
            if i % 2 == 0:
                new.append(zeros[i//2])
            else:
                new.append(ones[i//2])
        return new


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        x_runs = run_lengths(x)
        y_runs = run_lengths(y)
        values = []
        for i in range(500):
            x_shuf = shuffle_runs(x_runs)
            y_shuf = shuffle_runs(y_runs)
            x2 = rebuild(x_shuf, 0)
            y2 = rebuild(y_shuf, 0)
            po = np.mean(x2 == y2)
            values.append(po)
        return values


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
    print(sd_shuffled/sd_assumed)
    sd_shuffled
  kappa_shuffled: |
    kappa_shuffled = (agreement_ab-chance_shuffled)/(1-chance_shuffled)
    kappa_shuffled
  what_shuffling_keeps: |
    what_shuffling_keeps = 'd'
  shuffle_p: |
    def shuffle_p(null, observed):
        count = sum(null >= observed)
        p = (1+count)/(1+len(null))
        return p


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = 'b'
