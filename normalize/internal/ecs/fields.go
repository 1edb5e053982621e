package ecs

// field describes a member of the API's ContainerDefinition. Null always means absent.
type field struct {
	fields     fields // of the object, or of each object in the list
	byDefault  string // the value that absence means
	quoted     bool   // byDefault is a string
	emptyList  bool   // [] means absent
	emptyMap   bool   // {} means absent
	keyed      bool   // the list is looked up by name
	isPortList bool
}

var (
	list       = field{emptyList: true}
	dictionary = field{emptyMap: true}
	readOnly   = field{byDefault: "false"}
	secrets    = field{emptyList: true, keyed: true, fields: fields{"name": {}, "valueFrom": {}}}
)

type fields map[string]field

func listOf(each fields) field { return field{emptyList: true, fields: each} }

var container = field{fields: fields{
	"command":               list,
	"cpu":                   {byDefault: "0"},
	"credentialSpecs":       list,
	"dependsOn":             listOf(fields{"condition": {}, "containerName": {}}),
	"disableNetworking":     {},
	"dnsSearchDomains":      list,
	"dnsServers":            list,
	"dockerLabels":          dictionary,
	"dockerSecurityOptions": list,
	"entryPoint":            list,
	"environment":           {emptyList: true, keyed: true, fields: fields{"name": {}, "value": {}}},
	"environmentFiles":      listOf(fields{"type": {}, "value": {}}),
	"essential":             {byDefault: "true"},
	"extraHosts":            listOf(fields{"hostname": {}, "ipAddress": {}}),
	"firelensConfiguration": {fields: fields{"options": dictionary, "type": {}}},
	"healthCheck": {fields: fields{
		"command": {}, "interval": {byDefault: "30"}, "retries": {byDefault: "3"}, "startPeriod": {}, "timeout": {byDefault: "5"},
	}},
	"hostname":    {},
	"image":       {},
	"interactive": {},
	"links":       list,
	"linuxParameters": {emptyMap: true, fields: fields{
		"capabilities": {emptyMap: true, fields: fields{"add": list, "drop": list}},
		// A device without permissions has them all, so an empty list may not mean the same.
		"devices":            listOf(fields{"containerPath": {}, "hostPath": {}, "permissions": {}}),
		"initProcessEnabled": {},
		"maxSwap":            {},
		"sharedMemorySize":   {},
		"swappiness":         {},
		"tmpfs":              listOf(fields{"containerPath": {}, "mountOptions": list, "size": {}}),
	}},
	"logConfiguration":  {fields: fields{"logDriver": {}, "options": dictionary, "secretOptions": secrets}},
	"memory":            {},
	"memoryReservation": {},
	"mountPoints":       listOf(fields{"containerPath": {}, "readOnly": readOnly, "sourceVolume": {}}),
	"name":              {},
	"portMappings": {emptyList: true, isPortList: true, fields: fields{
		"appProtocol": {}, "containerPort": {}, "containerPortRange": {}, "hostPort": {byDefault: "0"}, "name": {},
		"protocol": {byDefault: "tcp", quoted: true},
	}},
	"privileged":             {},
	"pseudoTerminal":         {},
	"readonlyRootFilesystem": {},
	"repositoryCredentials":  {fields: fields{"credentialsParameter": {}}},
	"resourceRequirements":   listOf(fields{"type": {}, "value": {}}),
	"restartPolicy":          {fields: fields{"enabled": {}, "ignoredExitCodes": list, "restartAttemptPeriod": {byDefault: "300"}}},
	"secrets":                secrets,
	"startTimeout":           {},
	"stopTimeout":            {},
	"systemControls":         listOf(fields{"namespace": {}, "value": {}}),
	"ulimits":                listOf(fields{"hardLimit": {}, "name": {}, "softLimit": {}}),
	"user":                   {},
	"versionConsistency":     {byDefault: "enabled", quoted: true},
	"volumesFrom":            listOf(fields{"readOnly": readOnly, "sourceContainer": {}}),
	"workingDirectory":       {},
}}
