test(
  'traffic',
  executable('test_traffic', 'test_traffic.c', dependencies: [traffic_dep, cmocka_dep]),
  suite: 'traffic', timeout: 120,
)
