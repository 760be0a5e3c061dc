test(
  'studies',
  executable('test_study', 'test_study.c', dependencies: [driver_dep, cmocka_dep]),
  suite: 'studies', timeout: 120,
)

# Every contestant gives the right bytes, or keeps its objects apart, in every case.
foreach name : ['dispatch', 'fill', 'pool', 'sweep']
  test(
    'study-' + name + ' verifies', get_variable('pktpgo_study_' + name), args: 'verify',
    suite: ['studies', 'once'], timeout: 120,
  )
endforeach
