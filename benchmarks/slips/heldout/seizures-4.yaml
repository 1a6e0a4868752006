homework: seizures
style: many named intermediate variables, one step per line
cells:
  seconds_marked: |
    marks_a = marks["A"]
    marks_b = marks["B"]
    burden_a = marks_a.sum()
    burden_b = marks_b.sum()
    seconds_marked = {"A": burden_a, "B": burden_b}
    seconds_marked
  agreement_ab: |
    table = pd.crosstab(marks_a, marks_b)
    both_quiet = table.loc[0, 0]
    both_seizure = table.loc[1, 1]
    n_seconds = len(marks)
    agreement_ab = (both_quiet + both_seizure) / n_seconds
    agreement_ab
  chance_cohen: |
    share_a = burden_a / n_seconds
    share_b = burden_b / n_seconds
    luck_ones = share_a * share_b
    luck_zeros = (1 - share_a) * (1 - share_b)
    chance_cohen = luck_ones + luck_zeros
    chance_cohen
  kappa_cohen: |
    above_chance = agreement_ab - chance_cohen
    room = 1 - chance_cohen
    kappa_cohen = above_chance / room
    kappa_cohen
  sd_assumed: |
    var_a = share_a * (1 - share_a)
    var_b = share_b * (1 - share_b)
    inside = var_a * var_b / n_seconds
    sd_assumed = 2 * inside ** (1 / 2)
    sd_assumed
  z_cohen: |
    z_cohen = above_chance / sd_assumed
    z_cohen
  z_tenths: |
    n_tenths = n_seconds * 10
    inside_tenths = var_a * var_b / n_tenths
    sd_tenths = 2 * np.sqrt(inside_tenths)
    z_tenths = above_chance / sd_tenths
    z_tenths
  agreement_backward: |
    matches_backward = marks_a == backward
    n_matches_backward = matches_backward.sum()
    agreement_backward = n_matches_backward / n_seconds
    agreement_backward
  z_backward: |
    above_backward = agreement_backward - chance_cohen
    z_backward = above_backward / sd_assumed
    z_backward
  stay_rate: |
    next_a = marks_a.shift(-1)
    next_b = marks_b.shift(-1)
    stays_a = ((marks_a == 1) & (next_a == 1)).sum()
    stays_b = ((marks_b == 1) & (next_b == 1)).sum()
    stay_a = stays_a / burden_a
    stay_b = stays_b / burden_b
    stay_rate = {"A": stay_a, "B": stay_b}
    stay_rate
  run_lengths: |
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
        pieces = []
        current = first
        for length in lengths:
            piece = np.full(length, current)
            pieces.append(piece)
            current = 1 - current
        record = np.concatenate(pieces)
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
    def shuffle_runs(lengths):
        quiet = lengths[0::2]
        events = lengths[1::2]
        new_quiet = rng.permutation(quiet)
        new_events = rng.permutation(events)
        dealt = [0] * len(lengths)
        dealt[0::2] = new_quiet.tolist()
        dealt[1::2] = new_events.tolist()
        return dealt


    shuffle_runs([1, 10, 2, 20, 3, 30, 4])
  shuffle_pairs: |
    def shuffle_pairs(x, y):
        runs_x = run_lengths(x)
        runs_y = run_lengths(y)
        agreements = []
        for round_number in range(500):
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
    sd_shuffled
  kappa_shuffled: |
    above_shuffled = agreement_ab - chance_shuffled
    room_shuffled = 1 - chance_shuffled
    kappa_shuffled = above_shuffled / room_shuffled
    kappa_shuffled
  shuffle_p: |
    def shuffle_p(null, observed):
        at_least = null >= observed
        n_at_least = at_least.sum()
        n_shuffles = len(null)
        p = (1 + n_at_least) / (1 + n_shuffles)
        return p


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
  cause: Read cell (1, 0) of the cross-table as the seconds that both marked.
  edits:
  - cell: agreement_ab
    old: loc[1, 1]
    new: loc[1, 0]
- answer: kappa_cohen
  kind: typing-rounding-or-percentage
  cause: Rounded the numerator and denominator to one decimal before dividing.
  edits:
  - cell: kappa_cohen
    old: above_chance / room
    new: round(above_chance, 1) / round(room, 1)
- answer: sd_assumed
  kind: brackets-or-operator
  cause: Wrote ** 1 / 2 without brackets, which halves instead of taking the root.
  edits:
  - cell: sd_assumed
    old: '** (1 / 2)'
    new: '** 1 / 2'
- answer: z_tenths
  kind: typing-rounding-or-percentage
  cause: Typed 100 for 10 in the number of rows.
  edits:
  - cell: z_tenths
    old: '* 10'
    new: '* 100'
- answer: z_backward
  kind: stale-or-wrong-variable
  cause: Divided by the faster clock's standard deviation from the question before.
  edits:
  - cell: z_backward
    old: sd_assumed
    new: sd_tenths
- answer: stay_rate
  kind: wrong-column-key-or-index
  cause: Paired B's seconds with A's next second, after copying the line.
  edits:
  - cell: stay_rate
    old: next_b = marks_b
    new: next_b = marks_a
- answer: mean_quiet
  kind: n-k-or-off-by-one
  cause: Started the slices at 2 for both readers, leaving out the first quiet run.
  edits:
  - cell: mean_quiet
    old: runs_a[0::2]
    new: runs_a[2::2]
  - cell: mean_quiet
    old: runs_b[0::2]
    new: runs_b[2::2]
- answer: tiny_chance
  kind: n-k-or-off-by-one
  cause: Divided the sum of the four pairings by the two records instead of by 4.
  edits:
  - cell: tiny_chance
    old: / 4
    new: / 2
- answer: shuffle_p
  kind: brackets-or-operator
  cause: Left the brackets off the numerator, so 1 is added after dividing.
  edits:
  - cell: shuffle_p
    old: (1 + n_at_least) /
    new: 1 + n_at_least /
- answer: shuffle_p
  kind: two-slips
  cause: Counted the shuffles that agree at most as much, and left out both added ones.
  edits:
  - cell: shuffle_p
    old: null >= observed
    new: null <= observed
  - cell: shuffle_p
    old: (1 + n_at_least) / (1 + n_shuffles)
    new: n_at_least / n_shuffles
