homework: forecasts
style: beginner, loops and accumulators, single quotes
cells:
  days_at_level: |
    days_at_level = forecasts['observed'].value_counts()
    days_at_level = days_at_level.sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts['A'], forecasts['observed'])
    table_a
  share_correct: |
    n = len(forecasts)
    correct = 0
    for i in levels:
        correct += table_a.loc[i,i]
    share_correct = correct/n
    share_correct
  chance_correct: |
    rows = table_a.sum(axis=1)/n
    cols = table_a.sum(axis=0)/n
    chance_correct = 0
    for i in levels:
        chance_correct += rows[i]*cols[i]
    chance_correct
  heidke: |
    heidke = (share_correct-chance_correct)/(1-chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = max(days_at_level)/n
    lazy_correct
  lazy_skill: |
    lazy_skill = 'b'
  credit: |
    credit = np.zeros((4,4))
    for i in range(4):
        for j in range(4):
            credit[i,j] = 1 - abs(i-j)/3
    credit
  kappa_linear: |
    po = np.sum(credit*np.array(table_a)/n)
    pe = np.sum(credit*np.outer(rows,cols))
    kappa_linear = (po-pe)/(1-pe)
    kappa_linear
  kappa_quadratic: |
    # same as above with squares
    credit2 = np.zeros((4,4))
    for i in range(4):
        for j in range(4):
            credit2[i,j] = 1 - ((i-j)/3)**2
    po = np.sum(credit2*np.array(table_a)/n)
    pe = np.sum(credit2*np.outer(rows,cols))
    kappa_quadratic = (po-pe)/(1-pe)
    kappa_quadratic
  which_weights: |
    which_weights = 'd'
  cohen: |
    def cohen(x, y):
        po = (x==y).sum()/len(x)
        pe = 0
        for i in [1,2,3,4]:
            pe += (x==i).sum()/len(x) * (y==i).sum()/len(y)
        kappa = (po-pe)/(1-pe)
        return kappa


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(index=analysts, columns=analysts, dtype=float)
    for i in analysts:
        for j in analysts:
            if i != j:
                pair_kappas.loc[i,j] = cohen(forecasts[i], forecasts[j])
    pair_kappas
  light_kappa: |
    # every pair is in there twice
    light_kappa = pair_kappas.sum().sum()/12
    light_kappa
  altman_label: |
    altman_label = 'fair'
  panel_agreement: |
    daily = (votes*(votes-1)).sum(axis=1)/12
    panel_agreement = daily.mean()
    panel_agreement
  panel_chance: |
    shares = votes.sum()/(n*4)
    panel_chance = sum(shares**2)
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement-panel_chance)/(1-panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = {}
    for j in levels:
        top = (votes[j]*(4-votes[j])).sum()
        bottom = n*4*3*shares[j]*(1-shares[j])
        kappa_by_level[j] = 1 - top/bottom
    kappa_by_level = pd.Series(kappa_by_level)
    kappa_by_level
  hardest_level: |
    hardest_level = int(kappa_by_level.idxmin())
    hardest_level
  z_by_level: |
    SE = (2/(n*4*3))**0.5
    z_by_level = kappa_by_level/SE
    z_by_level
  hardest_p: |
    for j in levels:
        print(j, 2*norm.sf(abs(z_by_level[j])))
    hardest_p = 2*norm.sf(abs(z_by_level[hardest_level]))
    hardest_p
  advice: |
    advice = 'a'
