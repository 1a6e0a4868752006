"""What this homework asks for: the form of each answer, and never a value for your own table."""

from . import kinds

FORMS = {
    "q1": {
        "days_at_level": kinds.Numbers(within=(0, None), labels=[1, 2, 3, 4]),
    },
    "q2": {
        "table_a": kinds.Grid(within=(0, None), rows=[1, 2, 3, 4], columns=[1, 2, 3, 4]),
    },
    "q3": {
        "share_correct": kinds.Number(within=(0, 1)),
        "chance_correct": kinds.Number(within=(0, 1)),
    },
    "q4": {
        "heidke": kinds.Number(within=(-1, 1)),
    },
    "q5": {
        "lazy_correct": kinds.Number(within=(0, 1)),
        "lazy_skill": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q6": {
        "credit": kinds.Grid(within=(0, 1), rows=[1, 2, 3, 4], columns=[1, 2, 3, 4]),
        "kappa_linear": kinds.Number(within=(-1, 1)),
    },
    "q7": {
        "kappa_quadratic": kinds.Number(within=(-1, 1)),
        "which_weights": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
    "q8": {
        "cohen": kinds.Function(returns=kinds.Number(within=(-1, 1)), example=[[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 2, 2, 3, 4, 4, 1]]),
    },
    "q9": {
        "pair_kappas": kinds.Grid(within=(-1, 1), rows=['A', 'B', 'C', 'D'], columns=['A', 'B', 'C', 'D'], ignore_diagonal=True),
        "light_kappa": kinds.Number(within=(-1, 1)),
        "altman_label": kinds.Choice(options=['poor', 'fair', 'moderate', 'good', 'very good']),
    },
    "q10": {
        "panel_agreement": kinds.Number(within=(0, 1)),
        "panel_chance": kinds.Number(within=(0, 1)),
        "panel_kappa": kinds.Number(within=(-1, 1)),
    },
    "q11": {
        "kappa_by_level": kinds.Numbers(within=(-1, 1), labels=[1, 2, 3, 4]),
        "hardest_level": kinds.Number(within=(1, 4)),
    },
    "q12": {
        "z_by_level": kinds.Numbers(labels=[1, 2, 3, 4]),
        "hardest_p": kinds.PValue(),
        "advice": kinds.Choice(options=['a', 'b', 'c', 'd']),
    },
}
WRITTEN = {}
PRACTICE = "eJzVWduO47gR/RWiX5wAXkESdd08BD3TO9ggyNNOEASLoEHbbFto3VaU2+NZ7L9vVfEiUnbnJQkwMRozlikVWYenTlVRvz4cxFU9i/m5lW+yffie/fzrQwL/JTyKt+whha+p/srxa01fM/yaR/FvWxZHcZxs2c/msThKMvsxj8dRmptPYczEEU/tx5iDu0rzqcDsw+fToCQTk2TqBP8qNryw+QRXUqihj9hn+P7LWaq5GXom1KtiL8PE0Jno4V9b6wVfvCicEzxZnIjJCW82nIOgUPBVzOwR7cq9UHPEPg7nfqY7hl6a8YuEh4adktObPMDUMPeDvk+K/UmbYk2vnzK3sf3Qnjtw4pG1jZpZd4Z/pnPPXqahM48kbB7M1yx62LJ5Oktwi+zPYtfKZ6E36w+AfvLHZcfwOqXryl1zvE71ZWpuj90l3c3dJd2cuMvMe5abm5dLbblw15lnKzPDsbvUtuI1cd51IQ49iEMPrIPvuJCGLsShC8m/dyEOXeB3XXj453CeGO0GOwlFe3yRAv6b7JZPw0WtyDqeZ8UeN8oRy7+Xif4QciVgkCaOo7gDbhV2HoDpCsDUD7z3yACX3H18TGEgcZ8VuqFlvpi6GTCm0sp86hXy4dzv0Aied5//WDAwqn7AeN3LtgWUIX71duI4uzTzCUMeBrpd0wsyAeaDTby/cRi6L6JVLnZpcc/7YYLHZozgOCo8HFxUFFXkofMZpaYBdrBRTnvZz+IotUswf3dugXy9hDlhfBrGYcIVbuGqP3c7ICPpSoyKkmjqFDo4rFlct7kV3DKL09iwp+atOUjWzGx3NerYHxGPAF4N4T9OjcHQwW+iY2gPHp4n2YP2XWDV8ovYz+2VTc3xNP950TmncWR3fxL9foVamqVlUsRZnXmoYa6xfumHmDhOUnYAGVPncQSOGOF2Qo8AjM3+FeADDwVsVwO8aADfvytc+QVcmWHBnp5PUrSwaKADWDuPwA09qgApDTAspMiqssgznmqhYOJNTrBtGof5MtDdauPR1ZthJ5FYkBnauRnba9MftwAbonts3uDun/bDPG9w4RH7EVOQm5+9Sjkq2C8weelBl3bw9XtniXiM98HDNLPd1gFla2OkJU2iapETSxPEohP9Ve/irm2A8pb/sKvDGTb5KGe9mZjdQNGAdLNoKTqEkS/zE62YWHtAioGLdikLFb3w/ATRugC0XRxCT7Unq5BUaC8Y9QQalnc4wN5F73HuJJvDq9Rcy6s6KfO4qsuAa1lWJGVa8TpfxdLCuZ28DuC65uKW9cPMroCQ2osWyoXb4OoGNTt+Tqg4COoJuAOmJMS0GvQwKcELhik4O0wHMDkgjRLLv7zKE/pLv5GAyMuirOOioAj9vwoIpMNn8Sodghdx1Zr66B4y2rQlptPYeof+hFZ7TXZ5j3Y32eFW+Wgprfh6DbXQr6YdP3kaeXn3v5pBCBAU/+bYo1EKeNp02FKSB02pkziYsqXrsGSebfAiSHB7P2iUfTTCfoSmehXjKJ5BbqSYtMNlUhdVXGZlHgRklfGsztMy5YZiRwycR7af5AFiDBM+2mBdo4D2W7Y7zxSSuMZQzuSE9BqorPMeAQAGUI4ReUPZT3TSWMcx7awmCe2q5X5VJRn9+UqB5DExYGxE7C8zTYkaAeZ2BN0InDjoIuTixbHWW1hbb2fhMeTEuuJ59k3q0aKhweJ+JKHV98NKRdMj9NRW9QbmQyOOQy9sZRaxn84dGwA6BrIDLPwyw1p03WHY+Tcb3dJWdX54424ZTlBiokywJX7sgJDAGFvNaVaYvbwbstqOT9RfzuIwQZG411yt0gIqXV4kPOBqUeQFQJLVheGqgucmo4aa65ZZVuk60KCQjnvcng6AA0jocc1K2k0g/8hemkkZUSL1mVHGMBQwnt3e1Dwrq7qAmPrG4saP84A0BiACXJMG2vOT3L9qNtIuqnMHyUhpTHp5sRMainw4Ny3qHY7oKhVrX4s4IobPGvfJ4Pg80O/j810ykNURkuUzLUuZ/nzzuNmyzYeNblpyXid1Vic59TZ67KMZK3iSZ0lW8moZe7JjVQUDeRpTEwXmYOzxvs0Pvs2yLoBjWR1ny5izWXCoYHJe5TT20be5WstH34eVzY+BzRrq3rxI9VKeApOhC0++ydVSngJYrMnVqUEIbOGOj26BLYPmOAS2DJ8LgC3ujFmbVWE+5S2wZTgWALtaSwBsdec5ZzPolkNkVz4EyK7WEiC72Aw7aNfDusRhDjGOU3NYmmeiuRUnUGI8v8DfdSTftNUmdM/9RWK9AOZ1+ELYoQxAs4AJEWT+CqJG6Y50mnoGqMPYpwaMUCDOUyP6YyuVH4b7AQTOVEhoX0ehabGLOk3KsojTQIPLPKkTzlO8fviBahc7P3mubFID2aIFwfo7JdsX67TCRgiU8AT1KEjwazMG+crlvtibB/W1lS9zmNkGkFTbUkNyswrr/Uy5z6Xom1ZJa46WvytW14eDO5D8hOdUxjNFaQSTJkOtAlwfTQ0C9qDQxwFt6xbclb4Zwetl++yIYuqzMub0FzbnVerxlBIWdn3ox9swUzqjgxfK2W4jlN4LvDPYg4gRtQw6b4t/VI3orgHTEFURb+w7loDD09zLSeliZqlM7py00EbYvpH6XahXHdOB5ogorgv7XDW2DZ2XMDUjSXFaBb3QsnKC2uXhq9lMm+WyoFC/OSiGnrWnU0LEAlL6y+zg0WFJe0AlJSbTJ7vrmJgJS1jZxmuDw1XpWgBDjZyindjqasFWp1Rq2eOb9Wm0JoCOedOOJFDp1Wle+xVPFtW2CrYnp+FBnTl118UY+oF1DfK5h0IF3Zy0ONEqlx5f4KLcocs3c/pT89ydkv4vtpSWEmwq8G4+GXhsLGwWoPwKsdvauvf+ZgbKWUDKBqEMlTPLq8Lz79tqNXy1DxbXSdFbuhH3N1bq2KdWQqXKxmFADhosFxj1qQFsGGwGnQSv6BUeRgi2bzGXooofmpcXcAcA0Vrt2mdYE/zR/BusU8+itb341imd5gGM4/mIl409aV4L8Dokvc5kd12/5qMNzmE3s7p27+viNCuypK4S6gf0C7sirTGmk4K7F3Z1XGec1zeFmbbLOc+ggswp52m7YIHnVZxUfHkPWMJkcVnx0pmN6zgvCkgeZbZUJaYN1rKMagvMx57P4WR+lF9GIIY8LGw5QS2AQO8EkO6vVHA0SjfSk+ygcTDn0XQztm0DsQVyZB90SdavEpCKa15RS2LebxYV6Vqx+FWmKYeaPPHeb9aQ/8s8K5PSvTo6yH7o8IUCFE2tRDHrXd7baYrazv9+1uuWrIc5pwuynD2UH6ZX4qxWLwqguemkI5mYnZoYcQLrOiGjStiDM1KatV58vcOpJI8y6GxTkAgHUV5CF1zWsSVUkkGHkaVVUmYGoDSJEnzlk+fZLZ14XlOTmluSJjziMdS0MQkQvdXN4JmirksiLVqEjigyFDWIm8O3g5WcN4GF5N4chKkZ3BWgJ3KaYEMafWao23KoTofZAGqUK5BhXckas6EhKw22qMDWF6tkW0b4sbwKU30QDZakmp9HcxZdFNCqF/n6vUfFs6ziaXC8grs+i6a1dOlBXvAU5QyZ6L03YlhgL+13kecJoMzXKg850PbtVMvCBF+xEhq/exPtWQb3mXeXuBBls0Iz++eqOGzcdIh+3XpnM6bsJwt3fPGtvgumB6X74auP9W+/A6lq4Jg="
