BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE events (
	task_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('20d6995a3a991c2ed3550e445f44b12c',1,'{"id":1,"type":"working","at":1798744593.0982773}');
INSERT INTO "events" VALUES('20d6995a3a991c2ed3550e445f44b12c',2,'{"id":2,"type":"usage","hop":{"agent":"quoter","task_id":"20d6995a3a991c2ed3550e445f44b12c","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.0,"turns":[{"started_at":"2026-12-31T19:16:33.094662Z","ended_at":null}],"retries":0,"recoveries":0,"calls":[]},"at":1798744593.2842011}');
INSERT INTO "events" VALUES('20d6995a3a991c2ed3550e445f44b12c',3,'{"id":3,"type":"result","result":{"task_id":"20d6995a3a991c2ed3550e445f44b12c","context_id":"52226b0fc7bca7e62489e372f18c3832","agent":"quoter","state":"input-required","text":"4ba511ff07824166b375a959cb50d8fc: Twelve boxes.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"12","sent_files":[],"created_at":"2026-12-31T19:16:33.096956Z","request":{"id":"594e052d79fe97162235287325e13721","kind":"question","agent":"quoter","text":"4ba511ff07824166b375a959cb50d8fc: Twelve boxes.","choices":[],"tool":null,"arguments":null,"refused":{}},"error":null,"decisions":[],"hop":{"agent":"quoter","task_id":"20d6995a3a991c2ed3550e445f44b12c","state":"input-required","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.191,"turns":[{"started_at":"2026-12-31T19:16:33.094662Z","ended_at":"2026-12-31T19:16:33.288258Z"}],"retries":0,"recoveries":0,"calls":[]}},"at":1798744593.2893443}');
CREATE TABLE files (
	task_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, position), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE steps (
	task_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "steps" VALUES('20d6995a3a991c2ed3550e445f44b12c','/step:number#1','{"value":"4ba511ff07824166b375a959cb50d8fc"}');
INSERT INTO "steps" VALUES('20d6995a3a991c2ed3550e445f44b12c','/agent:Strands Agents#1/model#1','{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"Twelve boxes."}]},{"inputTokens":1,"outputTokens":2,"totalTokens":3},{"latencyMs":0,"timeToFirstByteMs":121}]}}');
CREATE TABLE tasks (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	context_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	runner TEXT, 
	awaits_approver BOOLEAN NOT NULL, 
	owes_cancels BOOLEAN NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tasks" VALUES('20d6995a3a991c2ed3550e445f44b12c','local','52226b0fc7bca7e62489e372f18c3832','input-required',1.79874459309695649148e+09,1.79874459328940534594e+09,NULL,0,0,'{"id":"20d6995a3a991c2ed3550e445f44b12c","caller":{"subject":"local","roles":[],"via":null},"context_id":"52226b0fc7bca7e62489e372f18c3832","message_id":"baa2b185d4cf4cce9522fc21db45a1e0","fingerprint":"bd3bf3a4e6fc0423e71cae508ddb96e2","question":"12","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":0,"max_tokens":500000,"timeout_s":10000000000.0,"waited_s":0.0,"state":"input-required","agent":"quoter","text":"","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"12"}]},{"role":"assistant","content":[{"text":"Twelve boxes."}]}],"state":{}}},"progress":[],"request":{"id":"594e052d79fe97162235287325e13721","kind":"question","agent":"quoter","text":"4ba511ff07824166b375a959cb50d8fc: Twelve boxes.","choices":[],"tool":null,"arguments":null,"refused":{}},"error":null,"replies":[],"calls":{},"hop":{"agent":"quoter","task_id":"20d6995a3a991c2ed3550e445f44b12c","state":"input-required","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.191,"turns":[{"started_at":"2026-12-31T19:16:33.094662Z","ended_at":"2026-12-31T19:16:33.288258Z"}],"retries":0,"recoveries":0,"calls":[]},"created_at":1798744593.0969565,"updated_at":1798744593.2894053,"history_at":1798744593.1030755,"last_event":3,"runner":null,"attempts":0}');
CREATE INDEX tasks_by_state ON tasks (state, updated_at);
CREATE INDEX tasks_by_owner_and_state ON tasks (owner, state);
CREATE INDEX tasks_by_owner ON tasks (owner, updated_at);
CREATE INDEX tasks_by_context ON tasks (owner, context_id, created_at);
CREATE INDEX tasks_owing_cancels ON tasks (owes_cancels);
COMMIT;
