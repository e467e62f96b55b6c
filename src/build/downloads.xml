<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out the downloads. Maven runs it: mvn package -Ddownloads -->
<project name="downloads" default="downloads">
  <property name="built" location="${project.build.directory}"/>
  <property name="out" location="${built}/downloads"/>
  <property name="name" value="lamp-${project.version}"/>
  <property name="licenses" location="${project.build.outputDirectory}/META-INF/licenses"/>
  <property name="site" location="${out}/update-site"/>
  <property name="publishedIndex" value=""/>

  <!-- In a zip the native jars lie in jars/ itself, because plain ImageJ looks no deeper. -->
  <macrodef name="fiji">
    <attribute name="platform"/>
    <attribute name="updaterPlatform"/>
    <sequential>
      <copy todir="${site}/jars/@{updaterPlatform}">
        <fileset dir="${built}/fiji-jars" includes="*-${fiji.javacpp.version}-@{platform}.jar"/>
      </copy>
      <zip destfile="${out}/${name}-fiji-@{platform}.zip" modificationtime="${project.build.outputTimestamp}">
        <zipfileset file="${lamp.jar}" prefix="plugins"/>
        <zipfileset dir="${built}/fiji-jars" prefix="jars"
            includes="*-${fiji.javacpp.version}.jar *-${fiji.javacpp.version}-@{platform}.jar"/>
        <zipfileset dir="macros" prefix="macros/LAMP"/>
        <zipfileset dir="${licenses}" prefix="licenses/LAMP"/>
      </zip>
    </sequential>
  </macrodef>

  <target name="downloads">
    <delete dir="${out}"/>
    <copy file="${lamp.jar}" todir="${out}"/>
    <fiji platform="linux-x86_64" updaterPlatform="linux64"/>
    <fiji platform="linux-arm64" updaterPlatform="linux-arm64"/>
    <fiji platform="windows-x86_64" updaterPlatform="win64"/>
    <fiji platform="macosx-x86_64" updaterPlatform="macos64"/>
    <fiji platform="macosx-arm64" updaterPlatform="macos-arm64"/>

    <copy file="${lamp.jar}" todir="${site}/plugins"/>
    <copy todir="${site}/jars"><fileset dir="${built}/fiji-jars" includes="*-${fiji.javacpp.version}.jar"/></copy>
    <copy todir="${site}/macros/LAMP"><fileset dir="macros"/></copy>
    <exec executable="${java.home}/bin/javac" failonerror="true">
      <arg line="-Xlint:all -Werror -d"/>
      <arg file="${built}/build-classes"/>
      <arg file="src/build/UpdateSiteBuilder.java"/>
    </exec>
    <java classname="UpdateSiteBuilder" classpath="${built}/build-classes" fork="true" failonerror="true">
      <arg file="${site}"/>
      <arg value="${publishedIndex}"/>
    </java>

    <!-- plugins/ and jars/ are what plain ImageJ needs. ImageJ itself lies apart, so that it is not copied along. -->
    <zip destfile="${out}/${name}-standalone.zip" modificationtime="${project.build.outputTimestamp}">
      <zipfileset file="lamp" prefix="${name}" filemode="755"/>
      <zipfileset file="src/build/lamp.bat" prefix="${name}"/>
      <zipfileset dir="." prefix="${name}" includes="README.md CHANGELOG.md CITATION.cff LICENSE docs/** macros/**"/>
      <zipfileset file="${lamp.jar}" prefix="${name}/plugins"/>
      <zipfileset dir="${built}/lib" prefix="${name}/lib" includes="ij-*"/>
      <zipfileset dir="${built}/lib" prefix="${name}/jars" excludes="ij-* javacpp-* openblas-*"/>
      <zipfileset dir="${built}/standalone-jars" prefix="${name}/jars"/>
      <zipfileset dir="${licenses}" prefix="${name}/licenses"/>
    </zip>
  </target>
</project>
