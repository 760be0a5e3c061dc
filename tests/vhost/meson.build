rig_dependencies = [vhost_dep, cmocka_dep, dependency('threads')]
rig_dep = declare_dependency(
  link_with: static_library(
    'vhost_rig', 'driver_ring.c', 'regions.c', 'rig.c', 'rig_guest.c',
    include_directories: bench_include,
    dependencies: rig_dependencies,
  ),
  include_directories: bench_include,
  dependencies: rig_dependencies,
)

counted_calls = []
foreach function : ['malloc', 'calloc', 'realloc', 'aligned_alloc', 'pthread_mutex_lock',
                    'pthread_spin_lock', 'pthread_rwlock_rdlock']
  counted_calls += '-Wl,--wrap=' + function
endforeach

foreach name : ['dirty_log', 'frames', 'malformed', 'notify', 'set_up', 'soak', 'steady']
  program = executable(
    'test_' + name, 'test_' + name + '.c',
    link_args: name == 'steady' ? counted_calls : [],
    dependencies: rig_dep,
  )
  test('vhost ' + name, program, suite: 'vhost', timeout: 120)
endforeach

faulty_peer = shared_module(
  'faulty-peer', 'faulty_peer.c', '../../workloads/bench/own_backend.c',
  include_directories: bench_include,
  dependencies: vhost_dep,
)
foreach case, module : {'commands': [], 'input': [], 'damage': faulty_peer}
  test('bench ' + case, files('bench.sh'), args: [case, pktpgo_bench, module], suite: 'vhost',
       timeout: 120)
endforeach
# A stall takes seconds to notice, and librte_vhost never frees its memory.
foreach case, module : {'stall': faulty_peer, 'peer': bench_peer}
  test('bench ' + case, files('bench.sh'), args: [case, pktpgo_bench, module],
       suite: ['vhost', 'once'], timeout: 120)
endforeach

test('vhost cold paths', files('cold_paths.sh'), args: cc.cmd_array(), suite: ['vhost', 'once'],
     timeout: 120)
test(
  'vhost look-ahead',
  executable('test_look_ahead', 'test_look_ahead.c', dependencies: [vhost_dep, pktcpy_dep, cmocka_dep]),
  suite: 'vhost',
)

# The script builds the fuzzer with Clang; this target shows its source to the linters.
static_library('fuzz_rings', 'fuzz_rings.c', dependencies: vhost_dep)
test(
  'vhost fuzz', files('fuzz.sh'),
  args: [meson.current_build_dir() / 'fuzz', '-seed=1', '-runs=20000', '-verbosity=0'],
  suite: ['vhost', 'once'],
  timeout: 300,
)
