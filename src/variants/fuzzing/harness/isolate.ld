/* For `ld -r`: gathers what fuzz_program.cpp restores and reruns. The sanitizers' constructors have
   priorities, so they stay out of puyo_init. */
SECTIONS
{
  .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
  puyo_data 0 : ALIGN(64) { *(.data .data.*) . = ALIGN(8); }
  puyo_bss 0 : ALIGN(64) { *(.bss .bss.* COMMON) . = ALIGN(8); }
  puyo_init 0 : { *(.init_array) }
}
