package ecs

// field describes a member of the API's ContainerDefinition. Null always means absent.
type field struct {
	fields    fields // of the object, or of each object in the list
	byDefault string // the value that absence means
	isEnum    bool   // a string, which the AWS SDK's structs hold as "" when it is absent
	emptyList bool   // [] means absent
	emptyMap  bool   // {} means absent
	keyed     bool   // the list is looked up by name
}

var (
	list       = &field{emptyList: true}
	dictionary = &field{emptyMap: true}
	enum       = &field{isEnum: true}
	readOnly   = &field{byDefault: "false"}
	secrets    = &field{emptyList: true, keyed: true, fields: fields{"name": {}, "valueFrom": {}}}
)

type fields map[string]*field

func listOf(each fields) *field { return &field{emptyList: true, fields: each} }

var portMappings = listOf(fields{
	"appProtocol": enum, "containerPort": {}, "containerPortRange": {}, "hostPort": {byDefault: "0"}, "name": {},
	"protocol": {byDefault: "tcp", isEnum: true},
})

var containers = &field{keyed: true, fields: fields{
	"command":               list,
	"cpu":                   {byDefault: "0"},
	"credentialSpecs":       list,
	"dependsOn":             listOf(fields{"condition": enum, "containerName": {}}),
	"disableNetworking":     {},
	"dnsSearchDomains":      list,
	"dnsServers":            list,
	"dockerLabels":          dictionary,
	"dockerSecurityOptions": list,
	"entryPoint":            list,
	"environment":           {emptyList: true, keyed: true, fields: fields{"name": {}, "value": {}}},
	"environmentFiles":      listOf(fields{"type": enum, "value": {}}),
	"essential":             {byDefault: "true"},
	"extraHosts":            listOf(fields{"hostname": {}, "ipAddress": {}}),
	"firelensConfiguration": {fields: fields{"options": dictionary, "type": enum}},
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
	"logConfiguration":       {fields: fields{"logDriver": enum, "options": dictionary, "secretOptions": secrets}},
	"memory":                 {},
	"memoryReservation":      {},
	"mountPoints":            listOf(fields{"containerPath": {}, "readOnly": readOnly, "sourceVolume": {}}),
	"name":                   {},
	"portMappings":           portMappings,
	"privileged":             {},
	"pseudoTerminal":         {},
	"readonlyRootFilesystem": {},
	"repositoryCredentials":  {fields: fields{"credentialsParameter": {}}},
	"resourceRequirements":   listOf(fields{"sharingStrategy": {}, "type": enum, "value": {}}),
	"restartPolicy":          {fields: fields{"enabled": {}, "ignoredExitCodes": list, "restartAttemptPeriod": {byDefault: "300"}}},
	"secrets":                secrets,
	"startTimeout":           {},
	"stopTimeout":            {},
	"systemControls":         listOf(fields{"namespace": {}, "value": {}}),
	"ulimits":                listOf(fields{"hardLimit": {}, "name": enum, "softLimit": {}}),
	"user":                   {},
	"versionConsistency":     {byDefault: "enabled", isEnum: true},
	"volumesFrom":            listOf(fields{"readOnly": readOnly, "sourceContainer": {}}),
	"workingDirectory":       {},
}}
