@echo off
rem Opens the window, or runs a command such as `solve`. The first use sets everything up.
"%~dp0packaging\launch.cmd" run %*
