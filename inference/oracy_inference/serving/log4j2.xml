<?xml version="1.0" encoding="UTF-8"?>
<!-- One stream, for the supervisor to keep. The default writes five files of up to 600 MB each. -->
<Configuration>
  <Appenders>
    <Console name="console">
      <PatternLayout pattern="%d{ISO8601} %p %t %m%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <!-- What the handlers print, tracebacks included. -->
    <Logger name="MODEL_LOG" level="info"/>
    <Root level="warn">
      <AppenderRef ref="console"/>
    </Root>
  </Loggers>
</Configuration>
