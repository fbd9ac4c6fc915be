<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Each job keeps its temporary files in a folder of its own. -->
  <property>
    <name>hadoop.tmp.dir</name>
    <value>${env.TMPDIR:-/tmp}/hadoop-${user.name}</value>
  </property>
  <property>
    <name>mapreduce.jobtracker.staging.root.dir</name>
    <value>${hadoop.tmp.dir}/staging</value>
  </property>
  <!-- Notice the end of a job at once, not at the next whole second. -->
  <property>
    <name>mapreduce.client.progressmonitor.pollinterval</name>
    <value>50</value>
  </property>
</configuration>
