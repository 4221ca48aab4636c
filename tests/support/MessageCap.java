import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses topics for messages of over 8 MB, as Confluent Cloud does. */
public class MessageCap implements CreateTopicPolicy {
    public void validate(RequestMetadata topic) {
        if (Long.parseLong(topic.configs().getOrDefault("max.message.bytes", "0")) > 8 << 20) {
            throw new PolicyViolationException("max.message.bytes exceeded max limit of 8388608.");
        }
    }

    public void configure(Map<String, ?> settings) {}

    public void close() {}
}
