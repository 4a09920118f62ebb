BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE conversations (
	owner TEXT NOT NULL, 
	context_id TEXT NOT NULL, 
	tasks BIGINT NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (owner, context_id)
)
 WITHOUT ROWID

;
INSERT INTO "conversations" VALUES('local','5ec8828a8e813c3b6697f96c91fd93bc',1,1.79876001609073758128e+09);
INSERT INTO "conversations" VALUES('local','6c9f908c2a7f82255d8ad42e42870aa4',1,1.79876001622700643534e+09);
INSERT INTO "conversations" VALUES('local','a48869e7591ff6e4602f57ad33125f1c',1,1.79876001606220960616e+09);
INSERT INTO "conversations" VALUES('local','b2397d7b15fde1512e44db17baacdeb1',1,1.79876001615564465527e+09);
INSERT INTO "conversations" VALUES('local','c80924e226a2550ef26b2a2218f7362a',1,1.79876001637981462483e+09);
INSERT INTO "conversations" VALUES('local','ea3da0ab18030586b95e80361c934fb1',1,1.79876001620217514033e+09);
CREATE TABLE decisions (
	id TEXT NOT NULL, 
	decided_by TEXT NOT NULL, 
	decided_at DOUBLE NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "decisions" VALUES('13b8d93a0a00316055617b71eb82775b','boss',1798760016.0,'{"request":{"id":"39664c1f422aae1fcd3ff3cd71e559f1","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:33:36Z","reason":"too late","id":"13b8d93a0a00316055617b71eb82775b","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","requested_by":"local","asked_at":"2026-12-31T23:33:36.251815Z","files":{}}');
CREATE TABLE deliveries (
	task_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE events (
	task_id TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('026ca6cd3fcef05bdf624290243c0d63',1,'{"id":1,"type":"working","at":1798760015.9507508}');
INSERT INTO "events" VALUES('026ca6cd3fcef05bdf624290243c0d63',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"026ca6cd3fcef05bdf624290243c0d63","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.097,"turns":[{"started_at":"2026-12-31T23:33:35.950010Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.0529773}');
INSERT INTO "events" VALUES('026ca6cd3fcef05bdf624290243c0d63',3,'{"id":3,"type":"text","text":"Hello, Zoë.","append":true,"at":1798760016.0529773}');
INSERT INTO "events" VALUES('026ca6cd3fcef05bdf624290243c0d63',4,'{"id":4,"type":"result","result":{"task_id":"026ca6cd3fcef05bdf624290243c0d63","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","sent_files":[],"created_at":"2026-12-31T23:33:35.950116Z","request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"026ca6cd3fcef05bdf624290243c0d63","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.106,"turns":[{"started_at":"2026-12-31T23:33:35.950010Z","ended_at":"2026-12-31T23:33:36.062074Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.0622096}');
INSERT INTO "events" VALUES('4c7fb5b591cc019cef5cbf3f3c0b5136',1,'{"id":1,"type":"working","at":1798760016.0860772}');
INSERT INTO "events" VALUES('4c7fb5b591cc019cef5cbf3f3c0b5136',2,'{"id":2,"type":"result","result":{"task_id":"4c7fb5b591cc019cef5cbf3f3c0b5136","context_id":"5ec8828a8e813c3b6697f96c91fd93bc","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","sent_files":[],"created_at":"2026-12-31T23:33:36.085570Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"4c7fb5b591cc019cef5cbf3f3c0b5136","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.002,"turns":[{"started_at":"2026-12-31T23:33:36.085453Z","ended_at":"2026-12-31T23:33:36.090662Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.0907376}');
INSERT INTO "events" VALUES('171a3299f223af9742c3e439afc861d2',1,'{"id":1,"type":"working","at":1798760016.1195645}');
INSERT INTO "events" VALUES('171a3299f223af9742c3e439afc861d2',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"171a3299f223af9742c3e439afc861d2","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.011,"turns":[{"started_at":"2026-12-31T23:33:36.118906Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.1333294}');
INSERT INTO "events" VALUES('171a3299f223af9742c3e439afc861d2',3,'{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798760016.1333294}');
INSERT INTO "events" VALUES('171a3299f223af9742c3e439afc861d2',4,'{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"171a3299f223af9742c3e439afc861d2","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.028,"turns":[{"started_at":"2026-12-31T23:33:36.118906Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.1502116}');
INSERT INTO "events" VALUES('171a3299f223af9742c3e439afc861d2',5,'{"id":5,"type":"result","result":{"task_id":"171a3299f223af9742c3e439afc861d2","context_id":"b2397d7b15fde1512e44db17baacdeb1","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:33:36.119054Z","request":{"id":"10c08b09a630cfe015d9a1f681a81bfe","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"171a3299f223af9742c3e439afc861d2","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.034,"turns":[{"started_at":"2026-12-31T23:33:36.118906Z","ended_at":"2026-12-31T23:33:36.155570Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.1556447}');
INSERT INTO "events" VALUES('900eb2741f9023668a8b99c48b9a1c32',1,'{"id":1,"type":"working","at":1798760016.189386}');
INSERT INTO "events" VALUES('900eb2741f9023668a8b99c48b9a1c32',2,'{"id":2,"type":"result","result":{"task_id":"900eb2741f9023668a8b99c48b9a1c32","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","sent_files":["all.bin"],"created_at":"2026-12-31T23:33:36.188843Z","request":{"id":"6b44aadf262ae998defce77c7c58307d","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"900eb2741f9023668a8b99c48b9a1c32","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.009,"turns":[{"started_at":"2026-12-31T23:33:36.188725Z","ended_at":"2026-12-31T23:33:36.202101Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.2021751}');
INSERT INTO "events" VALUES('99da7339d285d906ffcd5c12541a4afc',1,'{"id":1,"type":"working","at":1798760016.2270064}');
INSERT INTO "events" VALUES('99da7339d285d906ffcd5c12541a4afc',2,'{"id":2,"type":"text","text":"one two ","append":true,"at":1798760016.234993}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',1,'{"id":1,"type":"working","at":1798760016.2521358}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.01,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.2638202}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',3,'{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798760016.2638202}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',4,'{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.027,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.281131}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',5,'{"id":5,"type":"result","result":{"task_id":"e04c9b8a17eb927d30ddbe42998cd96b","context_id":"c80924e226a2550ef26b2a2218f7362a","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:33:36.251815Z","request":{"id":"39664c1f422aae1fcd3ff3cd71e559f1","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.032,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":"2026-12-31T23:33:36.286353Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.28643}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',6,'{"id":6,"type":"working","at":1798760016.3199654}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',7,'{"id":7,"type":"usage","hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"working","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.077,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":"2026-12-31T23:33:36.286353Z"},{"started_at":"2026-12-31T23:33:36.319896Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798760016.3729544}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',8,'{"id":8,"type":"text","text":"\n\nIt was denied.","append":true,"at":1798760016.3729544}');
INSERT INTO "events" VALUES('e04c9b8a17eb927d30ddbe42998cd96b',9,'{"id":9,"type":"result","result":{"task_id":"e04c9b8a17eb927d30ddbe42998cd96b","context_id":"c80924e226a2550ef26b2a2218f7362a","agent":"keeper","state":"completed","text":"Let me see.\n\nIt was denied.","data":{},"files":[],"usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T23:33:36.251815Z","request":null,"error":null,"decisions":[{"request":{"id":"39664c1f422aae1fcd3ff3cd71e559f1","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:33:36Z","reason":"too late"}],"hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.085,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":"2026-12-31T23:33:36.286353Z"},{"started_at":"2026-12-31T23:33:36.319896Z","ended_at":"2026-12-31T23:33:36.379687Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798760016.3798146}');
CREATE TABLE files (
	task_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, position), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES('900eb2741f9023668a8b99c48b9a1c32',0,'{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	queue TEXT NOT NULL, 
	at DOUBLE
);
CREATE TABLE parts (
	task_id TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, number), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE probes (
	filler BLOB NOT NULL
);
CREATE TABLE schedules (
	id TEXT NOT NULL, 
	done_until DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE steps (
	task_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "steps" VALUES('026ca6cd3fcef05bdf624290243c0d63','/agent:Strands Agents#1/model#1','{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"Hello, Zoë."}]},{"inputTokens":1,"outputTokens":2,"totalTokens":3},{"latencyMs":0,"timeToFirstByteMs":76}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Hello, Zoë.","number":1}');
INSERT INTO "steps" VALUES('171a3299f223af9742c3e439afc861d2','/agent:Strands Agents#1/model#1','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_57e02fde8c30451a9c9efced","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":7}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO "steps" VALUES('171a3299f223af9742c3e439afc861d2','/agent:Strands Agents#1/tool:''find_order'':794b5ea6b4880c9bede6d677221d0a54#1','{"value":{"result":{"toolUseId":"call_57e02fde8c30451a9c9efced","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO "steps" VALUES('171a3299f223af9742c3e439afc861d2','/agent:Strands Agents#1/model#2','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_5f4432c906a0493fbcfee5f6","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":4}]},"number":3}');
INSERT INTO "steps" VALUES('900eb2741f9023668a8b99c48b9a1c32','/step:open#1','{"value":"opened","signature":"cada8f68f70d65627ae76b051790079f","number":1}');
INSERT INTO "steps" VALUES('99da7339d285d906ffcd5c12541a4afc','/step:first#1','{"value":"first","signature":"be59500f2dfe13d0d446f619104a643c","number":1}');
INSERT INTO "steps" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','/agent:Strands Agents#1/model#1','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_e4ee1f652e5a4dd394fcb0b1","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":5}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO "steps" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','/agent:Strands Agents#1/tool:''find_order'':d6b828555e683ec8665e9fa5912b5676#1','{"value":{"result":{"toolUseId":"call_e4ee1f652e5a4dd394fcb0b1","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO "steps" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','/agent:Strands Agents#1/model#2','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_b34015b2f5e34017bd93c74b","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":4}]},"number":3}');
INSERT INTO "steps" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','/agent:Strands Agents#1/tool:''refund'':fff13205398006ce48b7014cd6883d1c#1','{"value":{"result":{"toolUseId":"call_b34015b2f5e34017bd93c74b","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}},"run":3,"number":4}');
INSERT INTO "steps" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','/agent:Strands Agents#1/model#3','{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"It was denied."}]},{"inputTokens":25,"outputTokens":3,"totalTokens":28},{"latencyMs":0,"timeToFirstByteMs":8}]},"text":"\n\nIt was denied.","run":3,"number":5}');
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
	queued_at DOUBLE, 
	wakes_at DOUBLE, 
	in_parts BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tasks" VALUES('026ca6cd3fcef05bdf624290243c0d63','local','a48869e7591ff6e4602f57ad33125f1c','completed',1.79876001595011639593e+09,1.79876001606220960616e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"026ca6cd3fcef05bdf624290243c0d63","caller":{"subject":"local","roles":[],"via":null},"context_id":"a48869e7591ff6e4602f57ad33125f1c","message_id":"0c2a4f62be9cf610f88a0ed152918fff","fingerprint":"ae91a5cb75626fa6506a3aa46968e25e","question":"hello","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.739672,"approved":false,"asked":{"timeout_s":9999999999.739672,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"hello"}]},{"role":"assistant","content":[{"text":"Hello, Zoë."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"026ca6cd3fcef05bdf624290243c0d63","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.106,"turns":[{"started_at":"2026-12-31T23:33:35.950010Z","ended_at":"2026-12-31T23:33:36.062074Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760015.9501164,"updated_at":1798760016.0622096,"history_at":1798760015.9579833,"last_event":4,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('4c7fb5b591cc019cef5cbf3f3c0b5136','local','5ec8828a8e813c3b6697f96c91fd93bc','failed',1798760016.08557,1.79876001609073758128e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"4c7fb5b591cc019cef5cbf3f3c0b5136","caller":{"subject":"local","roles":[],"via":null},"context_id":"5ec8828a8e813c3b6697f96c91fd93bc","message_id":"b867ae83ab70338ca3da33d8b04fdab9","fingerprint":"98db13aeee3b2caa6dc71aab3d3adfe1","question":"fail","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.745405,"approved":false,"asked":{"timeout_s":9999999999.745405,"max_tokens":500000,"depth":1,"approved":false},"state":"failed","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"4c7fb5b591cc019cef5cbf3f3c0b5136","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.002,"turns":[{"started_at":"2026-12-31T23:33:36.085453Z","ended_at":"2026-12-31T23:33:36.090662Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760016.08557,"updated_at":1798760016.0907376,"history_at":1798760016.088891,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":[],"aftermath":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('171a3299f223af9742c3e439afc861d2','local','b2397d7b15fde1512e44db17baacdeb1','input-required',1.79876001611905407908e+09,1.79876001615564465527e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"171a3299f223af9742c3e439afc861d2","caller":{"subject":"local","roles":[],"via":null},"context_id":"b2397d7b15fde1512e44db17baacdeb1","message_id":"266c44166648ebe4f6ddda055ec8af12","fingerprint":"e36141c3ea6c31d1f8eecd2446c6e576","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.745327,"approved":false,"asked":{"timeout_s":9999999999.745327,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"10c08b09a630cfe015d9a1f681a81bfe","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_request":{"id":"10c08b09a630cfe015d9a1f681a81bfe","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"open_since":1798760016.1555586,"asks_again":false,"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':ff0db51dc58841006b2bb062e473d52a#1/approval#1","covers":"tool","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"171a3299f223af9742c3e439afc861d2","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.034,"turns":[{"started_at":"2026-12-31T23:33:36.118906Z","ended_at":"2026-12-31T23:33:36.155570Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760016.119054,"updated_at":1798760016.1556447,"history_at":1798760016.122558,"last_event":5,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('900eb2741f9023668a8b99c48b9a1c32','local','ea3da0ab18030586b95e80361c934fb1','input-required',1.79876001618884301183e+09,1.79876001620217514033e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"900eb2741f9023668a8b99c48b9a1c32","caller":{"subject":"local","roles":[],"via":null},"context_id":"ea3da0ab18030586b95e80361c934fb1","message_id":"04d5d74839d58eb75b36d70741428a6a","fingerprint":"aef8f27cb6dfa05513e5d03931fc5edf","question":"weigh","input":{},"sent_files":["all.bin"],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.739681,"approved":false,"asked":{"timeout_s":9999999999.739681,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"6b44aadf262ae998defce77c7c58307d","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_request":{"id":"6b44aadf262ae998defce77c7c58307d","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"open_since":1798760016.2020946,"asks_again":false,"asked_at":{"key":"/question#1","covers":"all","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"900eb2741f9023668a8b99c48b9a1c32","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.009,"turns":[{"started_at":"2026-12-31T23:33:36.188725Z","ended_at":"2026-12-31T23:33:36.202101Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760016.188843,"updated_at":1798760016.2021751,"history_at":1798760016.1937554,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('99da7339d285d906ffcd5c12541a4afc','local','6c9f908c2a7f82255d8ad42e42870aa4','working',1.79876001622665810577e+09,1.79876001623499298092e+09,'84b8586bf6c240fd86f493a03033ef56.0cbe42d2ed934f7a93c8abee2e300f77',0,0,'{"format":2,"began_in_format":2,"id":"99da7339d285d906ffcd5c12541a4afc","caller":{"subject":"local","roles":[],"via":null},"context_id":"6c9f908c2a7f82255d8ad42e42870aa4","message_id":"964c3b8f97a87e38c4ae6ffa37ece134","fingerprint":"8f520a24c1664a05ab58f08aae95d65d","question":"work","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.744045,"approved":false,"asked":{"timeout_s":9999999999.744045,"max_tokens":500000,"depth":1,"approved":false},"state":"working","agent":"keeper","text":"one two ","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"open_request":null,"open_since":null,"asks_again":false,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"99da7339d285d906ffcd5c12541a4afc","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.006,"turns":[{"started_at":"2026-12-31T23:33:36.226583Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760016.226658,"updated_at":1798760016.234993,"history_at":1798760016.229555,"last_event":2,"runner":"84b8586bf6c240fd86f493a03033ef56.0cbe42d2ed934f7a93c8abee2e300f77","queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('e04c9b8a17eb927d30ddbe42998cd96b','local','c80924e226a2550ef26b2a2218f7362a','completed',1.79876001625181531902e+09,1.79876001637981462483e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"e04c9b8a17eb927d30ddbe42998cd96b","caller":{"subject":"local","roles":[],"via":null},"context_id":"c80924e226a2550ef26b2a2218f7362a","message_id":"5a812e3bd8f49f66c7da32e09aed9747","fingerprint":"7304f87a65e73d5adaddd294efd0d7f9","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.743967,"approved":false,"asked":{"timeout_s":9999999999.743967,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Let me see.\n\nIt was denied.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"refund A-1"}]},{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_e4ee1f652e5a4dd394fcb0b1","name":"find_order","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_e4ee1f652e5a4dd394fcb0b1","status":"success","content":[{"text":"found A-1"}]}}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_b34015b2f5e34017bd93c74b","name":"refund","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_b34015b2f5e34017bd93c74b","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}}]},{"role":"assistant","content":[{"text":"It was denied."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"open_request":null,"open_since":1798760016.2863467,"asks_again":false,"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':fff13205398006ce48b7014cd6883d1c#1/approval#1","covers":"tool","code":""},"error":null,"replies":[{"message_id":"19ca16c8e5fdb9b9dab6d765756a7cb4","decision":{"request":{"id":"39664c1f422aae1fcd3ff3cd71e559f1","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T23:33:36Z","reason":"too late"},"voucher":"eyJhbGciOiJFZERTQSIsImtpZCI6IjE3OTg3NjAwMTU5MTAtNjdkNDE1MjQiLCJ0eXAiOiJKV1QifQ.eyJpc3MiOiJzZW5uaXQ6aHItZ2F0ZXdheSIsImlhdCI6MTc5ODc2MDAxNiwiYXVkIjoic2Vubml0OmRlY2lzaW9uIiwic3ViIjoiYm9zcyIsInJlcXVlc3QiOiJjZDAxMDI1ZGFjN2E5ZWZlNGFkMjk5MWRlZDYzZjM4ZSIsImRlY2lzaW9uIjoiZGVueSIsInJlYXNvbiI6InRvbyBsYXRlIn0.qmuG0HUPegHi9XXG07_KjyhCncfaIFchmKVitpn7B41keHdmZaf2oQbrFOQlUa2QXdGbkARCItCYU31ykSpUDQ","after_event":5,"place":{"key":"/agent:Strands Agents#1/tool:''refund'':fff13205398006ce48b7014cd6883d1c#1/approval#1","covers":"tool","code":""}}],"calls":{},"hop":{"agent":"keeper","task_id":"e04c9b8a17eb927d30ddbe42998cd96b","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.085,"turns":[{"started_at":"2026-12-31T23:33:36.251738Z","ended_at":"2026-12-31T23:33:36.286353Z"},{"started_at":"2026-12-31T23:33:36.319896Z","ended_at":"2026-12-31T23:33:36.379687Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798760016.2518153,"updated_at":1798760016.3798146,"history_at":1798760016.2547088,"last_event":9,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null,"aftermath":[]}',NULL,NULL,0);
CREATE TABLE webhooks (
	task_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE INDEX tasks_by_state ON tasks (state, updated_at);
CREATE INDEX tasks_by_owner_and_state ON tasks (owner, state, updated_at);
CREATE INDEX tasks_by_context ON tasks (owner, context_id, created_at);
CREATE INDEX tasks_owing_cancels ON tasks (owes_cancels);
CREATE INDEX tasks_by_owner ON tasks (owner, updated_at);
CREATE INDEX tasks_queued ON tasks (owner, queued_at) WHERE queued_at IS NOT NULL;
CREATE INDEX conversations_by_owner ON conversations (owner, updated_at);
CREATE INDEX decisions_by_time ON decisions (decided_at, id);
CREATE INDEX decisions_by_approver ON decisions (decided_by, decided_at, id);
CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN 
    INSERT INTO conversations (owner, context_id, tasks, updated_at)
    VALUES (NEW.owner, NEW.context_id, 1, NEW.updated_at)
    ON CONFLICT (owner, context_id) DO UPDATE SET
        tasks = conversations.tasks + 1,
        updated_at = max(conversations.updated_at, NEW.updated_at);
 END;
CREATE TRIGGER task_moved AFTER UPDATE OF state ON tasks WHEN OLD.state <> NEW.state
    BEGIN 
    UPDATE conversations SET updated_at = max(updated_at, NEW.updated_at)
    WHERE owner = NEW.owner AND context_id = NEW.context_id;
 END;
CREATE TRIGGER tasks_deleted AFTER DELETE ON tasks BEGIN
        UPDATE conversations SET tasks = tasks - 1
        WHERE owner = OLD.owner AND context_id = OLD.context_id;
        DELETE FROM conversations
        WHERE owner = OLD.owner AND context_id = OLD.context_id AND tasks = 0;
    END;
DELETE FROM "sqlite_sequence";
COMMIT;
