@echo off
rem Runs the tests, passing its arguments to pytest. The first use sets everything up.
"%~dp0packaging\launch.cmd" test %*
