homework: pushups
style: a copy of own-6
copied_from: own-6
disguise: a determined mix; renamed, reformatted, reordered, split and joined, prints and comments added, easy cells redone
cells:
  no_reps: |
    # count for each person
    no_reps = graders[names].sum()
    print(no_reps)
  table_be: |
    tab = pd.crosstab(graders['B'], graders['E'])
    table_be = tab.reindex(columns=[0,1], index=[0,1], fill_value=0)
    table_be
  p_o: |
    hits = graders['E'].eq(graders['B'])
    p_o = hits.mean()
    print('observed', p_o)
  p_e: |
    def blind_match(u, v):
        neither = (1-u)*(1-v)
        return neither + u*v

    shares = graders[['B','E']].mean()
    p_e = blind_match(*shares)
    print('chance', p_e)
  kappa: |
    def get_kappa(seen, luck):
        # undefined when luck is 1
        if not np.isclose(luck, 1):
            gain = seen-luck
            return gain/(1-luck)
        return np.nan

    kappa = get_kappa(p_o, p_e)
    kappa
  kappa_label: |
    kappa_label = 'moderate'
  kappa_by_prevalence: |
    kappa_by_prevalence = []
    for prev in prevalences:
        kappa_by_prevalence.append(get_kappa(p_o, blind_match(prev, prev)))
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = 'c'
  pabak: |
    coin = blind_match(.5, .5)
    pabak = get_kappa(p_o, coin)
    pabak
  agree: |
    def agree(x, y):
        luck = blind_match(x.mean(), y.mean())
        hits = y.to_numpy() == x.to_numpy()
        seen = float(hits.mean())
        out = {'p_o': seen,
               'p_e': luck,
               'kappa': get_kappa(seen, luck),
               'pabak': get_kappa(seen, .5)}
        return out


    agree(graders["B"], graders["E"])
  kappa_ad: |
    def compare(one, two):
        res = agree(graders[one], graders[two])
        return res

    a_vs_d = compare('A', 'D')
    kappa_ad = a_vs_d['kappa']
    kappa_ad
  pabak_ad: |
    pabak_ad = a_vs_d['pabak']
    pabak_ad
  who_catches_d: |
    who_catches_d = 'b'
  kappa_grid: |
    import itertools
    kappa_grid = pd.DataFrame(columns=names, index=names, dtype=float)
    for one, two in itertools.combinations(names, 2):
        val = compare(one, two)['kappa']
        kappa_grid.at[two, one] = val
        kappa_grid.at[one, two] = val
    print(kappa_grid.round(2))
  mean_kappa: |
    keep = [who for who in names if who != 'D']
    sub = kappa_grid.loc[:, keep]
    mean_kappa = sub.mean(axis=1, skipna=True)
    mean_kappa
  anova: |
    def run_anova(d):
        return sm.stats.anova_lm(smf.ols('no_rep ~ C(pushup) + C(grader)', data=d).fit())

    anova = run_anova(calls)
    col = anova['mean_sq']
    mean_squares = col.to_list()
    anova
  variances: |
    def split_var(t):
        reps, people = 1 + t['df'].iloc[:2]
        m1, m2, m3 = t['mean_sq']
        second = (m2-m3)/reps
        first = (m1-m3)/people
        return [first, second, m3]

    variances = split_var(anova)
    print(variances)
  icc_all: |
    def get_icc(t):
        vs = split_var(t)
        whole = sum(vs)
        return vs[0]/whole

    icc_all = get_icc(anova)
    icc_all
  icc_without_d: |
    # drop D and redo
    rest = calls.query('grader in @keep')
    anova_rest = run_anova(rest)
    icc_without_d = get_icc(anova_rest)
    print('ICC', icc_without_d)
  grader_p_without_d: |
    grader_p_without_d = anova_rest.at['C(grader)', 'PR(>F)']
    grader_p_without_d
  icc_label: |
    icc_label = 'moderate'
  recommendation: |
    recommendation = 'd'
  my_calls: |
    my_calls = [0,1,0,0,1,0,1,1,0,0,1,1]
    neighbour_calls = [1,1,0,0,1,0,0,1,0,0,0,1]
  our_kappa: |
    mine, theirs = map(pd.Series, (my_calls, neighbour_calls))
    our_kappa = agree(mine, theirs)['kappa']
    our_kappa
  sandwich_kappa: |
    zeros = pd.Series(12*[0])
    both = agree(zeros, zeros)
    sandwich_kappa = both['kappa']
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = 'a'
