print(max(map(int, open(0).read().split()[1:])))
