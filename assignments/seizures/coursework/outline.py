"""What this homework asks for: the form of each answer, and never a value for your own table."""

from . import kinds

FORMS = {
    "q1": {
        "seconds_marked": kinds.Numbers(within=(0, None), labels=['A', 'B']),
    },
    "q2": {
        "agreement_ab": kinds.Number(within=(0, 1)),
        "chance_cohen": kinds.Number(within=(0, 1)),
        "kappa_cohen": kinds.Number(within=(-1, 1)),
    },
    "q3": {
        "sd_assumed": kinds.Number(within=(0, None)),
        "z_cohen": kinds.Number(),
    },
    "q4": {
        "z_tenths": kinds.Number(),
        "what_the_clock_did": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q5": {
        "agreement_backward": kinds.Number(within=(0, 1)),
        "z_backward": kinds.Number(),
    },
    "q6": {
        "stay_rate": kinds.Numbers(within=(0, 1), labels=['A', 'B']),
        "what_staying_shows": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q7": {
        "run_lengths": kinds.Function(returns=kinds.Numbers(labels=[1, 2, 3, 4, 5, 6]), example=[[0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1]]),
        "mean_event": kinds.Numbers(within=(0, None), labels=['A', 'B']),
        "mean_quiet": kinds.Numbers(within=(0, None), labels=['A', 'B']),
    },
    "q8": {
        "rebuild": kinds.Function(returns=kinds.ZerosAndOnes(length=12), example=[[2, 3, 4, 1, 2], 0]),
    },
    "q9": {
        "tiny_chance": kinds.Number(within=(0, 1)),
    },
    "q10": {
        "chance_of": kinds.Function(returns=kinds.Number(within=(0, 1)), example=[[0, 0, 1, 0, 0, 1, 1, 1, 0, 0], [0, 0, 1, 1, 1, 1, 0, 0, 0, 0]]),
        "chance_shuffled": kinds.Number(within=(0, 1)),
        "sd_shuffled": kinds.Number(within=(0, None)),
    },
    "q11": {
        "kappa_shuffled": kinds.Number(within=(None, 1)),
        "what_shuffling_keeps": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q12": {
        "shuffle_p": kinds.Function(returns=kinds.Number(within=(0, 1)), example=[[0.5, 0.75, 0.25, 0.5], 0.625]),
        "what_to_report": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
}
WRITTEN = {}
PRACTICE = "eJzlWF2P28gR/CuDfXECCAQ/Rcl5ONgXPxyCC4zYwSEwgvWIGknMUhwdZ7iy9uD/nuruGVLaPfs1B0Qw5N3VcLq7urq7Wr/dOdPYfuvuj3p4MNu71+rTb3dv8F+dJelC3b3Fj+s0Sb8uFN7TbKE+ffPA3We57LOyfXdR3nSdU/5glG+PJlE/edU61Vs1GL01w0I5qzqjH41qvbKjVxuzs4NRertt+31y9+9F9CVN8mIprzqYTJOCLH48WIcn8JQ74N0pu2OLAxwZ+Br1Eb/+OhrnW9sr7R6cOtizOur+okLsMAVbd2+2WzWelNHNIbj4yqnGduOxf63MoxkuKqMIbG+UoBUuYFfv9H4w5mh6f683BGOarIsr0CiG+GLHTTDilO6ABD+Ou4MluRmxaOBi/QFI7bwaezEs4KwLzsBHOgO/tDqZoYEDem8kbMB5HDsN0A2cxeeDPdmBgFjgt348bsygdoM9qlR5q7IAxE+9OtOdDGlENGCltlZSerYBG8Kz28oZfTTqUXej+YEhaQ66b8x9Yw+mF0iWaTVhcAVNWuOHu3/ZcVDyjJrQhJVHAokpRdCf9YWc5QOJetu1gCkiedQeyTvDnIBGaCFS8R0x4yiDzSd608LpAREZ95pYFwMTdMnZuihWeK3FOQWuDgB3OhjtvorsCwwG6L49dRfwbwFbLXzat4/4/ENjvQerTm2ifiRU8PODPp000uvdNfXUgzEnstMOyp57MRAdq4itL5FCpgigg+52yo2nE0rDCYOuL9517YnIstO4urFtn6h/ooa4KEYce15B8rD89UiXdEjERENK888hXPUG4QhpNhf1dvoFmNwWjAup2Ou2508jr8l/lyhUotQUY3PNn1WeL4sqw78b/hR5ObeHWA8UxQzOxlyooAS0BdqQVxcDjje6QyDqr+1ju+VOBNfpyaN1XsAjkhggNYLlB2pXG2N67l78MYpuZxp/ZcoBOSCfxXStln+sfH3UD2byhsqJWwBdYjfODI/UK6KTkik+8CLQv9AzvdoydJIwt73Xzo1HmSTIUJ6X67RerfLytuDTLF+vqnSZL8tQXHLNlvBHn955hO71AwXE4VnreYRsTGf7vQNlCJz4EcoMxSxNiEsxhKrZ/c33JoRE2BNjWtRg6Io4NU8HXPQ0szArk7KoqmJdX5OwWCZVvayKZZmH9u7tia65UFfbDbrhAdSGgl+oDSaeizx1J8p29G1COFHvR/89ItPAgB1hWpklRZXmwDSLZXA02o2DeV4MnM8nM1iZEx7TcR6NOz1QHXQtHuODYiogGgrlez4hgyjif1ikiNKHW9oBBo6WWuATqEwZpD4eofW44+AI27JKluU6W5X19YDIyjKZEL9jEPEIywpUhlOdHvZGEIXjzmsaVEIQNP9fR8o+E4hhusnfTbegOfaUqF8spobl9HCLWnCPogO9OYOUmy6C8Qv3dmTtdG8XeIMTlNnAKIJjb2TYyFQfAC9snYfWcwAxiB+eKYiNbh7OeghFVJfF7w3NdfHNZsfF8FadOn1BRcF7ugwpIS8c5USrD2agBNOYEeJjjpovUgwnvBGsbR+YA78daSOGQ/rP5+jjZ8pAy05QEwNtYp/50R5PBP2bSUeJY/Oji6hzNpcbLfV0g8AyQcNflRVV1syJKqnK5Tqtlv+beiM33wNfQvOtiu6GnDsiBIYKlAVBE4jA/ACTQrrB08v9oL2ZRTeSWkLpZqDmahK66yq8li9FOFRlfqUq5YF8FcXy1yuGUGnbHVMOyuV2HivbNEAN01hTrhfM/gDOGfLu24IaQQw+9Al9eyuPSOnqcajOzdWTcL/W+PM2kcky8Y4rBoxFDgxrBlxHY1tK6cYUxbezXWfPMkA0zmFqw1eE6rq2kb4/sZ5YSezeTqQOHraD1MFrNTqaGO3Oc8r+Ph7f49ph0Bc3sXvshSvPsDzzTtKbL/7Ku3DGWyslNuOC+ayu1Q9zA327v+fYZ3JkdVJXAaM8T6qXbED3jLQpc0FxXpC4wbHgfSDJDDiGsZdsSnKVPRmoeS7RNEi09xckqifx0yPL6CdNHArpdfKKInnGwqu/TCQM8lkqkINzbMQzoVpSY34wUPB0xO5NSOHBEEjQAz1qRXQXCZibPYlCCeKG4hl7d/MIkZQKlWPTwRjQhtQUn4SPIr4ILPHuKhf8yJyLl0g/S8XvJOv/LxczuCEnCJSiafumG7dR2ok6iMaxrsqcjtujO4y7XRcFZb1a1rnMgRyvKl0V1XK5yuo0q2UsXq+YU/PrqRPtdhDyUf3E9eu5KmeR2VhSFtTUVcsTRQUvFE3Pzsx7zLH9Mm2DlEsXksldA4MH2jtaCts4La+iUyWukHEopp8hkGK7HUP20ZmkLdHlwoNmajyx47R92DJZ+k8Xn2hj4JU4tJUoGnjRvjnmwvcP/xlZCQaFrDu5gzbkRL2TdZlaK6VO5Nyf5BrRFNxppdF2rfPTMOTdXcPx0+XPDAwv53FpB7nmbw+ABIgW99y6XOfpKqPU3jgt67K+ZSog7ky/x80bQwkEWMLsVzI7dNyoQAZSoEa2Ujcbf6n91YdgMJbJxFO73cYadAYyB/XQXQLv3/H6RvoXK5rzk9c3YesddPlhEda1mGbs+pJlPnvNKPCDSo0zgwOg8N70qC8PPC3vtBjaLmrzzoatIOzQt1W0rLN6tV7VacWVVKyyVYpSqtdYr3mB+fRs176VySQENAqer6aCeVlGEngPzcGp4JKbGQ92xxxnZZHXqz/Y2k64/S18ATPXwSv3fC/2MSMvwueAL1eUpYC//heOD/+x"
