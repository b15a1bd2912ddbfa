# Kafka Connect with Debezium, from the same jars as the local stack. It can also run the broker.
# The target `strimzi` puts Debezium into Strimzi's own image, which that operator requires.
ARG BASE_IMAGE=debian:bookworm-slim
ARG STRIMZI_IMAGE=quay.io/strimzi/kafka:1.2.0-kafka-4.3.1

FROM ${BASE_IMAGE} AS java
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends openjdk-17-jre-headless > /dev/null \
    && rm -rf /var/lib/apt/lists/*

FROM java AS jars
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends maven > /dev/null
COPY cli/mallbots_cli/stack/recipes /recipes
# The optional secret `ca` is a CA bundle for the Maven repository; it stays out of the image.
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then \
      csplit --quiet --elide-empty-files --prefix=/usr/local/share/ca-certificates/extra- \
        --suffix-format=%03d.crt /run/secrets/ca '/BEGIN CERTIFICATE/' '{*}' \
      && update-ca-certificates > /dev/null 2>&1; \
    fi \
    && for part in kafka debezium; do \
      mvn --batch-mode --quiet --strict-checksums --file /recipes/$part/pom.xml \
        org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
        -DincludeScope=runtime -DoutputDirectory=/jars/$part || exit 1; \
    done

FROM ${STRIMZI_IMAGE} AS strimzi
COPY --from=jars /jars/debezium /opt/kafka/plugins/debezium

# Last, so that it is the default target.
FROM java AS connect
COPY --from=jars /jars/kafka /opt/kafka/libs
COPY --from=jars /jars/debezium /opt/kafka/plugins/debezium
COPY cli/mallbots_cli/stack/recipes/log4j2.properties /opt/kafka/
ENV CLASSPATH=/opt/kafka/libs/* LC_ALL=C.UTF-8
ENV JDK_JAVA_OPTIONS="-XX:MaxRAMPercentage=60 -XX:+ExitOnOutOfMemoryError -Dlog4j2.configurationFile=/opt/kafka/log4j2.properties"
USER 10001:10001
EXPOSE 8083
CMD ["java", "org.apache.kafka.connect.cli.ConnectDistributed", "/etc/kafka/connect.properties"]
