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
INSERT INTO "conversations" VALUES('local','6b9a0fc06d2e797d856e772792f29525',1,1.79875629017419934275e+09);
INSERT INTO "conversations" VALUES('local','81ab4a3841c94d7a48993d089bd5b533',1,1.79875628981798148155e+09);
INSERT INTO "conversations" VALUES('local','85982847eb4d2c23c1fd70be57b9e0be',1,1.79875629049029898639e+09);
INSERT INTO "conversations" VALUES('local','a48869e7591ff6e4602f57ad33125f1c',1,1.79875628968380117415e+09);
INSERT INTO "conversations" VALUES('local','b657834f2439d99b9fedef0aeaf83e46',1,1.79875629116881847382e+09);
INSERT INTO "conversations" VALUES('local','ea3da0ab18030586b95e80361c934fb1',1,1.79875629039305949216e+09);
CREATE TABLE decisions (
	id TEXT NOT NULL, 
	decided_by TEXT NOT NULL, 
	decided_at DOUBLE NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "decisions" VALUES('e62ed01704b58baa85dd70f3278ea156','boss',1798756290.0,'{"request":{"id":"bffdc8f4b4aeb4f1ad5631af7209ac4a","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T22:31:30Z","reason":"too late","id":"e62ed01704b58baa85dd70f3278ea156","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","requested_by":"local","asked_at":"2026-12-31T22:31:30.612875Z","files":{}}');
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
INSERT INTO "events" VALUES('50fcd98bf6dbd342daa06cae29d37786',1,'{"id":1,"type":"working","at":1798756289.0302923}');
INSERT INTO "events" VALUES('50fcd98bf6dbd342daa06cae29d37786',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"50fcd98bf6dbd342daa06cae29d37786","state":"working","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.602,"turns":[{"started_at":"2026-12-31T22:31:29.022537Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756289.6497777}');
INSERT INTO "events" VALUES('50fcd98bf6dbd342daa06cae29d37786',3,'{"id":3,"type":"text","text":"Hello, Zoë.","append":true,"at":1798756289.6497777}');
INSERT INTO "events" VALUES('50fcd98bf6dbd342daa06cae29d37786',4,'{"id":4,"type":"result","result":{"task_id":"50fcd98bf6dbd342daa06cae29d37786","context_id":"a48869e7591ff6e4602f57ad33125f1c","agent":"keeper","state":"completed","text":"Hello, Zoë.","data":{},"files":[],"usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"question":"hello","sent_files":[],"created_at":"2026-12-31T22:31:29.022625Z","request":null,"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"50fcd98bf6dbd342daa06cae29d37786","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.636,"turns":[{"started_at":"2026-12-31T22:31:29.022537Z","ended_at":"2026-12-31T22:31:29.683622Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756289.6838012}');
INSERT INTO "events" VALUES('5d657ad4cb44406e58a320756aa1ee20',1,'{"id":1,"type":"working","at":1798756289.787474}');
INSERT INTO "events" VALUES('5d657ad4cb44406e58a320756aa1ee20',2,'{"id":2,"type":"result","result":{"task_id":"5d657ad4cb44406e58a320756aa1ee20","context_id":"81ab4a3841c94d7a48993d089bd5b533","agent":"keeper","state":"failed","text":"That cannot be done.","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"fail","sent_files":[],"created_at":"2026-12-31T22:31:29.780413Z","request":null,"error":{"code":"bad-input","message":"That cannot be done."},"decisions":[],"hop":{"agent":"keeper","task_id":"5d657ad4cb44406e58a320756aa1ee20","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.013,"turns":[{"started_at":"2026-12-31T22:31:29.780289Z","ended_at":"2026-12-31T22:31:29.817834Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756289.8179815}');
INSERT INTO "events" VALUES('c569a200b90685d539a4f7a1d52b9925',1,'{"id":1,"type":"working","at":1798756289.9562776}');
INSERT INTO "events" VALUES('c569a200b90685d539a4f7a1d52b9925',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"c569a200b90685d539a4f7a1d52b9925","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.065,"turns":[{"started_at":"2026-12-31T22:31:29.955660Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756290.035683}');
INSERT INTO "events" VALUES('c569a200b90685d539a4f7a1d52b9925',3,'{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798756290.035683}');
INSERT INTO "events" VALUES('c569a200b90685d539a4f7a1d52b9925',4,'{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"c569a200b90685d539a4f7a1d52b9925","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.171,"turns":[{"started_at":"2026-12-31T22:31:29.955660Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756290.1415606}');
INSERT INTO "events" VALUES('c569a200b90685d539a4f7a1d52b9925',5,'{"id":5,"type":"result","result":{"task_id":"c569a200b90685d539a4f7a1d52b9925","context_id":"6b9a0fc06d2e797d856e772792f29525","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T22:31:29.955794Z","request":{"id":"64f7fe2e740a9bf75b2774883c91f8f7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"c569a200b90685d539a4f7a1d52b9925","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.203,"turns":[{"started_at":"2026-12-31T22:31:29.955660Z","ended_at":"2026-12-31T22:31:30.174052Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756290.1741993}');
INSERT INTO "events" VALUES('dc7b4d1b44f3d0a520495c138ca6def0',1,'{"id":1,"type":"working","at":1798756290.3542092}');
INSERT INTO "events" VALUES('dc7b4d1b44f3d0a520495c138ca6def0',2,'{"id":2,"type":"result","result":{"task_id":"dc7b4d1b44f3d0a520495c138ca6def0","context_id":"ea3da0ab18030586b95e80361c934fb1","agent":"keeper","state":"input-required","text":"In which unit?","data":{},"files":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"question":"weigh","sent_files":["all.bin"],"created_at":"2026-12-31T22:31:30.353681Z","request":{"id":"7d7b013419ee5a0af0affa4249aaf78e","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"dc7b4d1b44f3d0a520495c138ca6def0","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"turns":[{"started_at":"2026-12-31T22:31:30.353559Z","ended_at":"2026-12-31T22:31:30.392933Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756290.3930595}');
INSERT INTO "events" VALUES('e4d0340c3e59d4d02a833c5e65a31ad2',1,'{"id":1,"type":"working","at":1798756290.490299}');
INSERT INTO "events" VALUES('e4d0340c3e59d4d02a833c5e65a31ad2',2,'{"id":2,"type":"text","text":"one two ","append":true,"at":1798756290.553356}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',1,'{"id":1,"type":"working","at":1798756290.6133342}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',2,'{"id":2,"type":"usage","hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"working","usage":{"model_calls":1,"input_tokens":2,"output_tokens":7,"cost_usd":null},"tool_calls":0,"seconds":0.053,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756290.684483}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',3,'{"id":3,"type":"text","text":"Let me see.","append":true,"at":1798756290.684483}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',4,'{"id":4,"type":"usage","hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"working","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.121,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756290.7523463}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',5,'{"id":5,"type":"result","result":{"task_id":"c9a0b4c09a0ef317bbf375b537223f0d","context_id":"b657834f2439d99b9fedef0aeaf83e46","agent":"keeper","state":"input-required","text":"Let me see.\n\nkeeper wants to run refund with {\"order\": \"A-1\"}","data":{},"files":[],"usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T22:31:30.612875Z","request":{"id":"bffdc8f4b4aeb4f1ad5631af7209ac4a","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"error":null,"decisions":[],"hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.148,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":"2026-12-31T22:31:30.778691Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756290.778853}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',6,'{"id":6,"type":"working","at":1798756290.9468396}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',7,'{"id":7,"type":"usage","hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"working","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.293,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":"2026-12-31T22:31:30.778691Z"},{"started_at":"2026-12-31T22:31:30.946682Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"at":1798756291.139277}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',8,'{"id":8,"type":"text","text":"\n\nIt was denied.","append":true,"at":1798756291.139277}');
INSERT INTO "events" VALUES('c9a0b4c09a0ef317bbf375b537223f0d',9,'{"id":9,"type":"result","result":{"task_id":"c9a0b4c09a0ef317bbf375b537223f0d","context_id":"b657834f2439d99b9fedef0aeaf83e46","agent":"keeper","state":"completed","text":"Let me see.\n\nIt was denied.","data":{},"files":[],"usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"question":"refund A-1","sent_files":[],"created_at":"2026-12-31T22:31:30.612875Z","request":null,"error":null,"decisions":[{"request":{"id":"bffdc8f4b4aeb4f1ad5631af7209ac4a","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T22:31:30Z","reason":"too late"}],"hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.334,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":"2026-12-31T22:31:30.778691Z"},{"started_at":"2026-12-31T22:31:30.946682Z","ended_at":"2026-12-31T22:31:31.168626Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]}},"at":1798756291.1688185}');
CREATE TABLE files (
	task_id TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, position), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES('dc7b4d1b44f3d0a520495c138ca6def0',0,'{"name":"all.bin","content":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0-P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn-AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq-wsbKztLW2t7i5uru8vb6_wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t_g4eLj5OXm5-jp6uvs7e7v8PHy8_T19vf4-fr7_P3-_w==","media_type":"application/octet-stream"}');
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
INSERT INTO "steps" VALUES('50fcd98bf6dbd342daa06cae29d37786','/agent:Strands Agents#1/model#1','{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"Hello, Zoë."}]},{"inputTokens":1,"outputTokens":2,"totalTokens":3},{"latencyMs":0,"timeToFirstByteMs":419}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Hello, Zoë.","number":1}');
INSERT INTO "steps" VALUES('c569a200b90685d539a4f7a1d52b9925','/agent:Strands Agents#1/model#1','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_f3b3847040f84afb855b581b","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":34}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO "steps" VALUES('c569a200b90685d539a4f7a1d52b9925','/agent:Strands Agents#1/tool:''find_order'':0fb08503a4be61c40cb910a6f1bdd17c#1','{"value":{"result":{"toolUseId":"call_f3b3847040f84afb855b581b","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO "steps" VALUES('c569a200b90685d539a4f7a1d52b9925','/agent:Strands Agents#1/model#2','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_c2d856895bf74b669741bad1","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":39}]},"number":3}');
INSERT INTO "steps" VALUES('dc7b4d1b44f3d0a520495c138ca6def0','/step:open#1','{"value":"opened","signature":"cada8f68f70d65627ae76b051790079f","number":1}');
INSERT INTO "steps" VALUES('e4d0340c3e59d4d02a833c5e65a31ad2','/step:first#1','{"value":"first","signature":"be59500f2dfe13d0d446f619104a643c","number":1}');
INSERT INTO "steps" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','/agent:Strands Agents#1/model#1','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_b633a169b38740efa0886f2d","name":"find_order","input":{"order":"A-1"}}}]},{"inputTokens":2,"outputTokens":7,"totalTokens":9},{"latencyMs":0,"timeToFirstByteMs":27}],"agent":{"name":"Strands Agents","tools":["find_order","refund"],"instructions":"1d8fc6ceb1f94c6326d6d5483d258fcb","prompt":"acd75c0c99e3de9988d9de46a026e05d","say":true}},"text":"Let me see.","number":1}');
INSERT INTO "steps" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','/agent:Strands Agents#1/tool:''find_order'':40b6cb8f495e6e9d10234cd5720a25f8#1','{"value":{"result":{"toolUseId":"call_b633a169b38740efa0886f2d","status":"success","content":[{"text":"found A-1"}]}},"number":2}');
INSERT INTO "steps" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','/agent:Strands Agents#1/model#2','{"value":{"stop":["tool_use",{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_53c2d95ce0d4415583cc91dc","name":"refund","input":{"order":"A-1"}}}]},{"inputTokens":7,"outputTokens":4,"totalTokens":11},{"latencyMs":0,"timeToFirstByteMs":24}]},"number":3}');
INSERT INTO "steps" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','/agent:Strands Agents#1/tool:''refund'':df2f47a0d3eecf72ae033ea45073d510#1','{"value":{"result":{"toolUseId":"call_53c2d95ce0d4415583cc91dc","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}},"run":3,"number":4}');
INSERT INTO "steps" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','/agent:Strands Agents#1/model#3','{"value":{"stop":["end_turn",{"role":"assistant","content":[{"text":"It was denied."}]},{"inputTokens":25,"outputTokens":3,"totalTokens":28},{"latencyMs":0,"timeToFirstByteMs":23}]},"text":"\n\nIt was denied.","run":3,"number":5}');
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
INSERT INTO "tasks" VALUES('50fcd98bf6dbd342daa06cae29d37786','local','a48869e7591ff6e4602f57ad33125f1c','completed',1.79875628902262520787e+09,1.79875628968380117415e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"50fcd98bf6dbd342daa06cae29d37786","caller":{"subject":"local","roles":[],"via":null},"context_id":"a48869e7591ff6e4602f57ad33125f1c","message_id":"0428ecccb72558629b41158ce68e0118","fingerprint":"ae91a5cb75626fa6506a3aa46968e25e","question":"hello","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.681274,"approved":false,"asked":{"timeout_s":9999999999.681274,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Hello, Zoë.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"hello"}]},{"role":"assistant","content":[{"text":"Hello, Zoë."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"50fcd98bf6dbd342daa06cae29d37786","state":"completed","usage":{"model_calls":1,"input_tokens":1,"output_tokens":2,"cost_usd":null},"tool_calls":0,"seconds":0.636,"turns":[{"started_at":"2026-12-31T22:31:29.022537Z","ended_at":"2026-12-31T22:31:29.683622Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756289.0226252,"updated_at":1798756289.6838012,"history_at":1798756289.049946,"last_event":4,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('5d657ad4cb44406e58a320756aa1ee20','local','81ab4a3841c94d7a48993d089bd5b533','failed',1.79875628978041291229e+09,1.79875628981798148155e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"5d657ad4cb44406e58a320756aa1ee20","caller":{"subject":"local","roles":[],"via":null},"context_id":"81ab4a3841c94d7a48993d089bd5b533","message_id":"33a243ea6631ccca46203481a81b90a6","fingerprint":"fdeb96c6521996ef95f8f79892dc7d75","question":"fail","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.722118,"approved":false,"asked":{"timeout_s":9999999999.722118,"max_tokens":500000,"depth":1,"approved":false},"state":"failed","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"asked_at":null,"error":{"code":"bad-input","message":"That cannot be done."},"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"5d657ad4cb44406e58a320756aa1ee20","state":"failed","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.013,"turns":[{"started_at":"2026-12-31T22:31:29.780289Z","ended_at":"2026-12-31T22:31:29.817834Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756289.780413,"updated_at":1798756289.8179815,"history_at":1798756289.8062127,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":[]}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('c569a200b90685d539a4f7a1d52b9925','local','6b9a0fc06d2e797d856e772792f29525','input-required',1.79875628995579433435e+09,1.79875629017419934275e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"c569a200b90685d539a4f7a1d52b9925","caller":{"subject":"local","roles":[],"via":null},"context_id":"6b9a0fc06d2e797d856e772792f29525","message_id":"b4feee1a4ed25adb90bdbfa711339f4c","fingerprint":"054fc3424d245477a3b82dabf4284745","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.7177,"approved":false,"asked":{"timeout_s":9999999999.7177,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"Let me see.","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"64f7fe2e740a9bf75b2774883c91f8f7","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':91f22531abcc7606d002a862ca5469a7#1/approval#1","covers":"tool","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"c569a200b90685d539a4f7a1d52b9925","state":"input-required","usage":{"model_calls":2,"input_tokens":9,"output_tokens":11,"cost_usd":null},"tool_calls":1,"seconds":0.203,"turns":[{"started_at":"2026-12-31T22:31:29.955660Z","ended_at":"2026-12-31T22:31:30.174052Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756289.9557943,"updated_at":1798756290.1741993,"history_at":1798756289.9716601,"last_event":5,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('dc7b4d1b44f3d0a520495c138ca6def0','local','ea3da0ab18030586b95e80361c934fb1','input-required',1.79875629035368084914e+09,1.79875629039305949216e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"dc7b4d1b44f3d0a520495c138ca6def0","caller":{"subject":"local","roles":[],"via":null},"context_id":"ea3da0ab18030586b95e80361c934fb1","message_id":"44efea144721f183752f2dd0a931f000","fingerprint":"aef8f27cb6dfa05513e5d03931fc5edf","question":"weigh","input":{},"sent_files":["all.bin"],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.687078,"approved":false,"asked":{"timeout_s":9999999999.687078,"max_tokens":500000,"depth":1,"approved":false},"state":"input-required","agent":"keeper","text":"","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":{"id":"7d7b013419ee5a0af0affa4249aaf78e","kind":"question","agent":"keeper","text":"In which unit?","choices":["g","kg"],"tool":null,"arguments":null,"refused":{},"role":null},"asked_at":{"key":"/question#1","covers":"all","code":""},"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"dc7b4d1b44f3d0a520495c138ca6def0","state":"input-required","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.025,"turns":[{"started_at":"2026-12-31T22:31:30.353559Z","ended_at":"2026-12-31T22:31:30.392933Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756290.3536808,"updated_at":1798756290.3930595,"history_at":1798756290.3691742,"last_event":2,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('e4d0340c3e59d4d02a833c5e65a31ad2','local','85982847eb4d2c23c1fd70be57b9e0be','working',1.79875629048967885974e+09,1.79875629055335593221e+09,'410ed01ae2c34671b98b0483f6379154.59d77a8f53024bb2a222512c999848d6',0,0,'{"format":2,"began_in_format":2,"id":"e4d0340c3e59d4d02a833c5e65a31ad2","caller":{"subject":"local","roles":[],"via":null},"context_id":"85982847eb4d2c23c1fd70be57b9e0be","message_id":"07bbf6f3f1e817eb81e88344f2733d38","fingerprint":"512181f376aab2f2fe7d4c444446f6b2","question":"work","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.721605,"approved":false,"asked":{"timeout_s":9999999999.721605,"max_tokens":500000,"depth":1,"approved":false},"state":"working","agent":"keeper","text":"one two ","data":{},"kept":{},"memory":{},"remembered":{},"progress":[],"request":null,"asked_at":null,"error":null,"replies":[],"calls":{},"hop":{"agent":"keeper","task_id":"e4d0340c3e59d4d02a833c5e65a31ad2","state":"working","usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0},"tool_calls":0,"seconds":0.047,"turns":[{"started_at":"2026-12-31T22:31:30.489549Z","ended_at":null}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756290.4896789,"updated_at":1798756290.553356,"history_at":1798756290.5173557,"last_event":2,"runner":"410ed01ae2c34671b98b0483f6379154.59d77a8f53024bb2a222512c999848d6","queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null}',NULL,NULL,0);
INSERT INTO "tasks" VALUES('c9a0b4c09a0ef317bbf375b537223f0d','local','b657834f2439d99b9fedef0aeaf83e46','completed',1.79875629061287546162e+09,1.79875629116881847382e+09,NULL,0,0,'{"format":2,"began_in_format":2,"id":"c9a0b4c09a0ef317bbf375b537223f0d","caller":{"subject":"local","roles":[],"via":null},"context_id":"b657834f2439d99b9fedef0aeaf83e46","message_id":"2184bf3529194858b4b0c779f6a6fa9b","fingerprint":"70d22c0a73a1a914828ce542a1cfb033","question":"refund A-1","input":{},"sent_files":[],"requested_agent":null,"trace":{},"depth":1,"max_tokens":500000,"timeout_s":9999999999.704016,"approved":false,"asked":{"timeout_s":9999999999.704016,"max_tokens":500000,"depth":1,"approved":false},"state":"completed","agent":"keeper","text":"Let me see.\n\nIt was denied.","data":{},"kept":{},"memory":{},"remembered":{"Strands Agents":{"messages":[{"role":"user","content":[{"text":"refund A-1"}]},{"role":"assistant","content":[{"text":"Let me see."},{"toolUse":{"toolUseId":"call_b633a169b38740efa0886f2d","name":"find_order","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_b633a169b38740efa0886f2d","status":"success","content":[{"text":"found A-1"}]}}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"call_53c2d95ce0d4415583cc91dc","name":"refund","input":{"order":"A-1"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"call_53c2d95ce0d4415583cc91dc","status":"error","content":[{"text":"A person denied this call, so it was not run. Do not try it again; tell the user."}]}}]},{"role":"assistant","content":[{"text":"It was denied."}]}],"state":{},"model_state":{},"offloaded":{}}},"progress":[],"request":null,"asked_at":{"key":"/agent:Strands Agents#1/tool:''refund'':df2f47a0d3eecf72ae033ea45073d510#1/approval#1","covers":"tool","code":""},"error":null,"replies":[{"message_id":"7b303c46437964a8c24b2c7d5249b71b","decision":{"request":{"id":"bffdc8f4b4aeb4f1ad5631af7209ac4a","kind":"approval","agent":"keeper","text":"keeper wants to run refund with {\"order\": \"A-1\"}","choices":["approve","deny"],"tool":"refund","arguments":{"order":"A-1"},"refused":{},"role":null},"text":"deny","by":"boss","at":"2026-12-31T22:31:30Z","reason":"too late"},"voucher":"eyJhbGciOiJFZERTQSIsImtpZCI6IjE3OTg3NTYyODg3ODYtODBmMDIyOGEiLCJ0eXAiOiJKV1QifQ.eyJpc3MiOiJzZW5uaXQ6aHItZ2F0ZXdheSIsImlhdCI6MTc5ODc1NjI5MCwiYXVkIjoic2Vubml0OmRlY2lzaW9uIiwic3ViIjoiYm9zcyIsInJlcXVlc3QiOiIwYThmY2Q1YzY0YzdiMTFkM2E2ZjljMmQyOGM1NDNlNCIsImRlY2lzaW9uIjoiZGVueSIsInJlYXNvbiI6InRvbyBsYXRlIn0.7VWWnkQ-k84eWaYBTOATNBcjDATjbZUrT5wRPhFP7_iP13pe5fLY1IaCpH--uDPdPsW2AI_oMswjLY4EG3z8Ag","after_event":5,"place":{"key":"/agent:Strands Agents#1/tool:''refund'':df2f47a0d3eecf72ae033ea45073d510#1/approval#1","covers":"tool","code":""}}],"calls":{},"hop":{"agent":"keeper","task_id":"c9a0b4c09a0ef317bbf375b537223f0d","state":"completed","usage":{"model_calls":3,"input_tokens":34,"output_tokens":14,"cost_usd":null},"tool_calls":1,"seconds":0.334,"turns":[{"started_at":"2026-12-31T22:31:30.612749Z","ended_at":"2026-12-31T22:31:30.778691Z"},{"started_at":"2026-12-31T22:31:30.946682Z","ended_at":"2026-12-31T22:31:31.168626Z"}],"retries":0,"recoveries":0,"paused":"","wakes_at":null,"stopping":false,"late_calls":[],"calls":[]},"created_at":1798756290.6128755,"updated_at":1798756291.1688185,"history_at":1798756290.6320784,"last_event":9,"runner":null,"queued_at":null,"resume_at":null,"has_slept":false,"attempts":0,"paused_since":null,"stopped_runner":null,"retries":0,"retried_by":{},"failed_steps":null}',NULL,NULL,0);
CREATE TABLE webhooks (
	task_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (task_id, id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE INDEX tasks_by_owner ON tasks (owner, updated_at);
CREATE INDEX tasks_owing_cancels ON tasks (owes_cancels);
CREATE INDEX tasks_by_context ON tasks (owner, context_id, created_at);
CREATE INDEX tasks_by_state ON tasks (state, updated_at);
CREATE INDEX tasks_queued ON tasks (owner, queued_at) WHERE queued_at IS NOT NULL;
CREATE INDEX tasks_by_owner_and_state ON tasks (owner, state, updated_at);
CREATE INDEX conversations_by_owner ON conversations (owner, updated_at);
CREATE INDEX decisions_by_approver ON decisions (decided_by, decided_at, id);
CREATE INDEX decisions_by_time ON decisions (decided_at, id);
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
