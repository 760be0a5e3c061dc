test(
  'studies',
  executable('test_study', 'test_study.c', dependencies: [driver_dep, cmocka_dep]),
  suite: 'studies', timeout: 120,
)

# Every contestant gives the right bytes, or keeps its objects apart, in every case. Naming a
# program here builds it, which under the sanitizers takes minutes, for tests that do not run there.
foreach name : get_option('b_sanitize') == 'none' ? ['dispatch', 'fill', 'pool', 'sweep'] : []
  test(
    'study-' + name + ' verifies', get_variable('pktpgo_study_' + name), args: 'verify',
    suite: ['studies', 'once'], timeout: 120,
  )
endforeach
