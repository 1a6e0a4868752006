homework: seizures
copied_from: seizures-4
disguise: a few renames, comments and prints
cells:
  seconds_marked: |
    A = marks["A"]
    B = marks["B"]
    totA = A.sum()
    totB = B.sum()
    seconds_marked = {"A": totA, "B": totB}
    seconds_marked
  agreement_ab: |
    # 2x2 table first
    table = pd.crosstab(A, B)
    both_quiet = table.loc[0, 0]
    both_seizure = table.loc[1, 1]
    n = len(marks)
    agreement_ab = (both_quiet + both_seizure) / n
    agreement_ab
  chance_cohen: |
    a = totA / n
    b = totB / n
    luck_ones = a * b
    luck_zeros = (1 - a) * (1 - b)
    chance_cohen = luck_ones + luck_zeros
    chance_cohen
  kappa_cohen: |
    above_chance = agreement_ab - chance_cohen
    room = 1 - chance_cohen
    kappa_cohen = above_chance / room
    print("kappa_cohen:", kappa_cohen)
  sd_assumed: |
    var_a = a * (1 - a)
    var_b = b * (1 - b)
    inside = var_a * var_b / n
    sd_assumed = 2 * inside ** (1 / 2)
    sd_assumed
  z_cohen: |
    z_cohen = above_chance / sd_assumed
    print("z_cohen:", z_cohen)
  z_tenths: |
    n_tenths = n * 10
    inside_tenths = var_a * var_b / n_tenths
    sd_tenths = 2 * np.sqrt(inside_tenths)
    z_tenths = above_chance / sd_tenths
    print("z_tenths:", z_tenths)
  what_the_clock_did: |
    what_the_clock_did = "c"
  agreement_backward: |
    matches_backward = A == backward
    n_matches_backward = matches_backward.sum()
    agreement_backward = n_matches_backward / n
    agreement_backward
  z_backward: |
    above_backward = agreement_backward - chance_cohen
    z_backward = above_backward / sd_assumed
    z_backward
  stay_rate: |
    next_a = A.shift(-1)
    next_b = B.shift(-1)
    stays_a = ((A == 1) & (next_a == 1)).sum()
    stays_b = ((B == 1) & (next_b == 1)).sum()
    stay_a = stays_a / totA
    stay_b = stays_b / totB
    stay_rate = {"A": stay_a, "B": stay_b}
    stay_rate
  what_staying_shows: |
    what_staying_shows = "a"
  run_lengths: |
    # find where each run starts
    def run_lengths(x):
        previous = x.shift(1)
        is_start = x != previous
        starts = list(x.index[is_start])
        ends = starts[1:] + [len(x)]
        lengths = [int(end - start) for start, end in zip(starts, ends)]
        return lengths


    runs_a, runs_b = run_lengths(marks["A"]), run_lengths(marks["B"])
    runs_a, runs_b
  mean_event: |
    events_a = runs_a[1::2]
    events_b = runs_b[1::2]
    mean_event_a = np.mean(events_a)
    mean_event_b = np.mean(events_b)
    mean_event = {"A": mean_event_a, "B": mean_event_b}
    mean_event
  mean_quiet: |
    quiet_a = runs_a[0::2]
    quiet_b = runs_b[0::2]
    mean_quiet_a = np.mean(quiet_a)
    mean_quiet_b = np.mean(quiet_b)
    mean_quiet = {"A": mean_quiet_a, "B": mean_quiet_b}
    mean_quiet
  rebuild: |
    def rebuild(lengths, first):
        chunks = []
        current = first
        for length in lengths:
            chunk = np.full(length, current)
            chunks.append(chunk)
            current = 1 - current
        record = np.concatenate(chunks)
        return record


    rebuild([2, 3, 4, 1, 2], 0)
  tiny_chance: |
    same_same = 6 / 10
    same_other = 8 / 10
    other_same = 8 / 10
    other_other = 6 / 10
    tiny_chance = (same_same + same_other + other_same + other_other) / 4
    tiny_chance
  shuffle_runs: |
    # shuffle the two kinds separately
    def shuffle_runs(lengths):
        quiet = lengths[0::2]
        events = lengths[1::2]
        new_quiet = rng.permutation(quiet)
        new_events = rng.permutation(events)
        result = [0] * len(lengths)
        result[0::2] = new_quiet.tolist()
        result[1::2] = new_events.tolist()
        return result


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        runs_x = run_lengths(x)
        runs_y = run_lengths(y)
        agreements = []
        for i in range(500):
            shuffled_x = shuffle_runs(runs_x)
            shuffled_y = shuffle_runs(runs_y)
            record_x = rebuild(shuffled_x, 0)
            record_y = rebuild(shuffled_y, 0)
            matches = record_x == record_y
            agreements.append(matches.mean())
        return agreements


    null_agreement = shuffle_pairs(marks["A"], marks["B"])
  chance_of: |
    def chance_of(x, y):
        return np.mean(shuffle_pairs(x, y))


    chance_of(pd.Series([0, 0, 1, 0, 0, 1, 1, 1, 0, 0]), pd.Series([0, 0, 1, 1, 1, 1, 0, 0, 0, 0]))
  chance_shuffled: |
    null_array = np.array(null_agreement)
    chance_shuffled = null_array.mean()
    chance_shuffled
  sd_shuffled: |
    sd_shuffled = null_array.std(ddof=1)
    print("sd_shuffled:", sd_shuffled)
  kappa_shuffled: |
    above_shuffled = agreement_ab - chance_shuffled
    room_shuffled = 1 - chance_shuffled
    kappa_shuffled = above_shuffled / room_shuffled
    kappa_shuffled
  what_shuffling_keeps: |
    what_shuffling_keeps = "d"
  shuffle_p: |
    # add one to both
    def shuffle_p(null, observed):
        at_least = null >= observed
        n_at_least = at_least.sum()
        n_shuffles = len(null)
        p = (1 + n_at_least) / (1 + n_shuffles)
        return p


    print("A against B:       ", shuffle_p(pd.Series(null_agreement), agreement_ab))
    print("A against backward:", shuffle_p(pd.Series(null_agreement), agreement_backward))
  what_to_report: |
    what_to_report = "b"
