@echo off
rem LAMP from the Windows command line. The script "lamp" beside this one explains the settings and Java's options.
setlocal EnableExtensions DisableDelayedExpansion

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
set "HEAP=-XX:MaxRAMPercentage=80.0"
if defined LAMP_MEMORY set "HEAP=-Xmx%LAMP_MEMORY%"
set "OPENBLAS_NUM_THREADS=1"

set "OPTIONS=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData"
set "OPTIONS=%OPTIONS% -Xms16m -XX:+UseG1GC -XX:G1HeapRegionSize=4m -XX:GCTimeRatio=3"
set "OPTIONS=%OPTIONS% -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=20"
set "OPTIONS=%OPTIONS% -XX:FreqInlineSize=50 -XX:InlineSmallCode=1000"
set "OPTIONS=%OPTIONS% --enable-native-access=ALL-UNNAMED"
set "JARS=%~dp0plugins\*;%~dp0lib\*;%~dp0jars\*"

"%JAVA%" %OPTIONS% %HEAP% %LAMP_JAVA_OPTIONS% -cp "%JARS%" org.lampflow.cli.Main %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="9009" echo lamp: Java was not found. Install Java 21 or later, or point JAVA_HOME at it. 1>&2
if "%STATUS%"=="3" echo lamp: JAVA_HOME does not hold Java. Point it at Java 21 or later. 1>&2
exit /b %STATUS%
