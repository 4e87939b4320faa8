project('user', 'c')
executable('user', 'main.c', dependencies: dependency('lifefast', fallback: 'life-fast'))
