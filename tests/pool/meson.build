test(
  'pool',
  executable('test_pool', 'test_pool.c', dependencies: [pool_dep, cmocka_dep, dependency('threads')]),
  suite: 'pool',
)
