package probe

import "context"

// OnlyRespelled is the line for a value whose rule holds, and whose new spelling shows all the same.
const OnlyRespelled = "only the spelling differs, and Terraform does not let this plan keep the old one"

// explanation is the key under which a Log holds the line about an attribute's path.
type explanation string

// Explain records why the rule of the attribute at path, such as rule[0].policy, did
// not hold. It does nothing unless ctx carries a Log. The line must hold no value.
func Explain(ctx context.Context, path, line string) {
	if log, ok := ctx.Value(logKey{}).(*Log); ok {
		log.subjects.Store(explanation(path), line)
	}
}

// Explanations returns the last line given to [Explain] for each path.
func (l *Log) Explanations() map[string]string {
	lines := map[string]string{}
	for key, line := range l.subjects.Range {
		if path, ok := key.(explanation); ok {
			lines[string(path)], _ = line.(string)
		}
	}
	return lines
}
