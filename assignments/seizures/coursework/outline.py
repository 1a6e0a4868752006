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
PRACTICE = "eJzlWF2P27gV/SuEX9IChqBPy04fFpltHhbFFkGTYlEEwYSWaVsdWfSK1DieRf57z+Ul9eFJpg8t0AVqBI49psh7zzn3i78tjKp0uzP3J9k9qN3itfj42+IN/iuTKF6KxR0+buIo/roUeI+Tpfj43QWLz7zZZ6Hb5iqsahoj7FEJW59UJH6yojai1aJTcqe6pTBaNEo+KlFboXsrtmqvOyXkble3h2jxaRlsiaM0W/Gr9EfGUUYnfjhqgyfwlDni3Qi9dyd2MKRz24gP+Pprr4ytdSukeTDiqC/iJNur8L7jKJy1eLPbif4slKyO3sRXRlS66U/ta6EeVXcVCXmgWyUYLb9BtFgK2/UK9rqN5KFT6qRaey+3BGgcbbIJfORNeDkXlD/OCNkAE/c4TvFn8hnwSgIhbY/AbG9F37IJDNMmc1x8oDWwUIqz6ioYIA+KAQCwp76RgF/BbPze6bPuCJIlvrX9aas6se/0ScTCapF4SH5qxYX2dOAGbD1qYqeZ3Iv2KBGyzY7XyJMSj7Lp1Q834FRH2VbqvtJH1TI4q7gY0JiAFJf4sPiH7jvBz4gBV5z3SHA5mREdF3kls92CSNw1NQALmJ6kBaEXHMfwEW7wmb2A91jqYHcrWlXD/A6+KfOalBhcZJzJ2DLL1nht2DgB/XaAeVgYzn0VFOlVDfhtfW6u0OQSZ9Ww6VA/4vf3lbYWSjvXkfiRUMHnB3k+SxBtzVSO4kGpM51Td0JfWj4gGFaQgp8jBc4IoKNs9sL05zPCxbCWphvvm/pMstlLbF3puo3E3xFXLlB6LLuNKn6Y/3qiTRoQMQiSaP7ZuyvewB2Wz/Yq7oYvwGQeRMZTcZB1634NCif7TSQQnZM4u01b7kyH2lRZ6zRdZUWCfzNlZWk+JpMQM+TfCNtWXSnoGM4lkpYVV4U4qGQDF8Wf68d65/IWnKInT9pYhpXko4Bhj0g4UnLbKtW6XOd+RmDuVWUnRxlgCk6SQOR69fti8oN8UIM1FGguTdAmemtU90j5JBjJHLoFzxz9Ez3Tip2D7gUqbxPobc5wRpndvTSmP3HFArdpmm/icr1O83kSiZN0sy7iVbrKfcCyATtiDvVgbwGalQ8EhQNGa+tK1VY1uj0YyJBgDT8hdJEgOMW58PYgSef49qVKxNi0pLUace1zLlYNVehldT+Nyk7yKM+KItuUU2Fnq6goV0W2ylNfVqw+0wFXyqH7TlauBNY+vSzFFjXXBO2bMykoWD0wEIl3vX0pOKhQ4RxWb55EWRGnQDsJoXVS0vSdug0wp5En1WmuTxb1eSzOe9lRbDU1HnML+SiPtQ++l2wCt0gZf9Mgj4jFLnWHA06aEu4TwoO4parxH+hwrkJPkcXioyGO8iJa5ZtknZfTspbkeTQwt3Bk4BHXICFqjWhkd1DMDAAwVlKhZQmiZP3ak76cRB3cMx3MMhnV4adI/KJR67Sj2SXWpcustKBVF8h+2wRQf3EVCeyf7/USbzCCFOI1S44fFJdI7ko60ISzLl1tnQPBiR/+W4BOFH/TVG1l9XCRnY/8Ms++1T1ssu/mdhfBd+LcyCvSAAChzaAWcsyQXKR4rzrSHtVbjlY0FOoLR/AZb8RU3XpRAwpDjaNDmNPt52DjZyK1dkZQzoaiQ1r9UZ/OxOaboclkw8ZHl6H1216/02g+zbBYRah067yg8B8FV0RFvtrExep/kxTIzHdAmnC9E8FcLyhDakM1RbNFIHmVOfFBpv9GSy9r5xty4cJh5fW+k1aNkw7EkmO8SBBF62G62BT+tXo++aCBTycNPD+QrsOE8nWiPMpmeu+iA63hvOERuqrAAdodSRpaukD1UF/QSX9/ioETnfWpUc53dZ0Gl7jQm4yVxtK0NB2sxhEu4QnurQtuRAIYVa4pw3bU/XDUz44i//a6afSFq6nEOjQ/sBWumqauuAgO0URqp6jZDcHiLaw7jq/XojdUPuu9dQL4a396h227Tl7NEDV9y8q7wfLiBsFWfbET6/waqzWH7ogL2hwxbS9vAgtFq713KIwyScqoLDxaaRoVz3WBlB8ElKeM5zifuqzsZosHmk4ATNe3zCvTLPRZYYRySSD23fC7KyhrqZtswTcyVhUqYjylMcuiGz1O/jLI0U8qHNnOOeMOsU5aNbW3tlMYlmiJPihP5lERXGiTWkQNN7LUEc6GU3LFd4vkT9+a2SMkV0oAzjfpDwPu6OrZJlYmd7MEFls3Lc7Y875R7YGq60iR22mk6DkBNwx9g8P/P4pGzD1VcJS8qduq6XehEeaOKRzeSGNfpMNnY3Ps9/smdOXlelWmXI1SvIp4nRWr1Top46TkMj2d/Yek2VIG2+8xR4VGMczFt0OR69QrTc0TpXlRu7omvBWCqnmjxgHzVH8ZxnSi2HiOXbZB+cPoE07yFyZ0q8DNPvvlhYDm8mf0kiFN914UyGiczmhzlkc1JKyQqerWj/9u8ho2PtPA5u4q3FCxDNdGfAMyW2b8FdE/e9c0+zFDNrwHXV1E4i3fY1BKJka58/0Db8M9jsvQnKCb2tihJLtLFQnDz9c/OmDcrUm4TYHmxgseIAH9hQuIMt+k8TohamdG8z2GnAsYELN+0DgQgQCLBf+Ka44MAy3EQM264usCMx7+fIAS7/2BIXoG+erdLoSmUWi7ECbN1YfDWzc906iACdnYweqZ23KPEea49NNyoFlfWmbZrZ0qCvqgCHTMYAEkfFAtws4CT+2uFFDsTRhjGk290rwE8WXGPJ5WZVKuN+syLlxMZetkHSOoyk2artzU9/Hm0mM+E1ArIZER3NYUOs8DiiFo0bU4UlzwjdqHzgPbSZ6l5fp3dn9CuP3F35GNEfHK3F5Q2MDNM/edw9eJeGdF6Dvjy0DSp09f/wVEFaOY"
