copy_with_rte = get_option('packet_copy') == 'rte_memcpy'
dpdk_dep = dependency('libdpdk', method: 'pkg-config', required: copy_with_rte)

# DPDK's own flags would add its -march, and leave rte_memcpy with fewer instructions than its
# rivals. These are its include paths alone.
dpdk_include_args = []
if dpdk_dep.found()
  foreach flag : run_command('pkg-config', '--cflags-only-I', 'libdpdk', check: true).stdout().split()
    dpdk_include_args += '-isystem' + flag.substring(2)
  endforeach
endif

# The data path needs only DPDK's headers. A source tree gets its settings from the installed DPDK.
rte_args = []
other_dpdk = get_option('dpdk')
if other_dpdk != ''
  fs = import('fs')
  cpu = host_machine.cpu_family()
  arch = {'x86_64': 'x86', 'aarch64': 'arm', 'ppc64': 'ppc', 'riscv64': 'riscv'}.get(cpu, cpu)
  has_header = false
  foreach folder : [
    'lib/eal' / arch / 'include', 'lib/eal/include', 'lib/eal/linux/include', 'lib/log', 'config',
    'include/dpdk', 'include', '.',
  ]
    if fs.is_absolute(other_dpdk) and fs.is_dir(other_dpdk / folder)
      has_header = has_header or fs.is_file(other_dpdk / folder / 'rte_memcpy.h')
      rte_args += '-isystem' + other_dpdk / folder
    endif
  endforeach
  assert(
    has_header,
    '-Ddpdk=@0@ has no rte_memcpy.h; give the full path of a DPDK source tree or prefix'.format(
      other_dpdk,
    ),
  )
endif
rte_args += get_option('rte_avx512') ? ['-DRTE_MEMCPY_AVX512'] : []

copy_dep = declare_dependency(
  dependencies: pktcpy_dep,
  compile_args: copy_with_rte ? ['-DPACKET_COPY_RTE'] + rte_args + dpdk_include_args : [],
)
