completions = get_option('datadir') / 'bash-completion/completions'
foreach name, program : programs
  install_data('completion.sh', rename: name, install_dir: completions)
  if meson.can_run_host_binaries()
    custom_target(
      output: name + '.1',
      command: [program, '--help'],
      env: {'LIFE_FAST_HELP': 'man'},
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endif
endforeach
